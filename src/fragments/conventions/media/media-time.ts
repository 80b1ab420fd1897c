// Media Fragments URI 1.0, "Temporal Dimension".

import { decimal, defined } from '../../convention.js'
import { type Smpte, smpteLabel, smpteSeconds } from './smpte.js'

export type MediaTime =
  /** In seconds. The end is exclusive. */
  | { format: 'npt' | Smpte; start: number; end?: number | undefined }
  /** RFC 3339 date-times. */
  | { format: 'clock'; start?: string | undefined; end?: string | undefined }

const NPT = /^(?:(\d+)|(?:(\d+):)?([0-5]\d):([0-5]\d))(\.\d*)?$/
const CLOCK = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i

function nptSeconds(text: string): number {
  const [valid, plain, hours = 0, minutes, seconds, fraction = ''] = NPT.exec(text) ?? []
  return valid
    ? Number((plain ?? +hours * 3600 + Number(minutes) * 60 + Number(seconds)) + fraction)
    : Number.NaN
}

/** Reads the decoded value of `t=`. */
export function parseMediaTime(value: string): MediaTime | undefined {
  const [, name = 'npt', from, to] =
    /^(?:(npt|clock|smpte(?:-25|-30|-30-drop)?):)?([^,]*)(?:,([^,]+))?$/.exec(value) ?? []
  if (!from && !to) return undefined
  const format = (name === 'smpte' ? 'smpte-30' : name) as MediaTime['format']
  const toNumber = (text: string): number => {
    if (format === 'clock') return CLOCK.test(text) ? Date.parse(text) : Number.NaN
    return format === 'npt' ? nptSeconds(text) : smpteSeconds(text, format)
  }
  const start = from ? toNumber(from) : 0
  const end = to ? toNumber(to) : undefined
  if (!(start < (end ?? Infinity)) || end === Infinity) return undefined
  return format === 'clock'
    ? defined({ format, start: from || undefined, end: to })
    : defined({ format, start, end })
}

export function formatMediaTime({ format, start, end }: MediaTime): string {
  const spell = (time: string | number = ''): string => {
    if (typeof time === 'string') return time
    return format === 'npt' ? decimal(time) : smpteLabel(time, format as Smpte)
  }
  return `t=${format === 'npt' ? '' : `${format}:`}${spell(start)}${end === undefined ? '' : `,${spell(end)}`}`
}

export function describeMediaTime({ start, end }: Pick<MediaTime, 'start' | 'end'>): string {
  const spell = (time: string | number): string => (typeof time === 'string' ? time : `${+time.toFixed(3)} s`)
  return `from ${start === undefined ? 'the start' : spell(start)} to ${end === undefined ? 'the end' : spell(end)}`
}
