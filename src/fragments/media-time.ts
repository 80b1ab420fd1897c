// Media Fragments URI 1.0, "Temporal Dimension".
import { decimal, defined } from './convention.js'

export type MediaTime =
  /** In seconds. The end is exclusive. */
  | { format: 'npt' | 'smpte-25' | 'smpte-30' | 'smpte-30-drop'; start: number; end?: number | undefined }
  /** RFC 3339 date-times. */
  | { format: 'clock'; start?: string | undefined; end?: string | undefined }

export const FRAME_RATES = { 'smpte-25': 25, 'smpte-30': 30, 'smpte-30-drop': 30000 / 1001 }
type Smpte = keyof typeof FRAME_RATES

const NPT = /^(?:(\d+)|(?:(\d+):)?([0-5]\d):([0-5]\d))(\.\d*)?$/
const SMPTE = /^(\d+):([0-5]\d):([0-5]\d)(?::(\d\d(?:\.\d\d)?))?$/
const CLOCK = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i

function nptSeconds(text: string): number {
  const [valid, plain, hours = 0, minutes, seconds, fraction = ''] = NPT.exec(text) ?? []
  return valid
    ? Number((plain ?? +hours * 3600 + Number(minutes) * 60 + Number(seconds)) + fraction)
    : Number.NaN
}

function smpteSeconds(text: string, format: Smpte): number {
  const [, hours, minutes, seconds = Number.NaN, frame = 0] =
    SMPTE.exec(text)?.map((part) => (part ? +part : undefined)) ?? []
  const nominalRate = Math.round(FRAME_RATES[format])
  const allMinutes = Number(hours) * 60 + Number(minutes)
  // Drop-frame skips labels 00 and 01 in each minute but every tenth.
  const drops = format === 'smpte-30-drop'
  if (frame >= nominalRate || (drops && allMinutes % 10 && seconds === 0 && frame < 2)) return Number.NaN
  const skipped = drops ? 2 * (allMinutes - Math.floor(allMinutes / 10)) : 0
  return ((allMinutes * 60 + seconds) * nominalRate + frame - skipped) / FRAME_RATES[format]
}

function smpteLabel(time: number, format: Smpte): string {
  const hundredths = Math.round(time * FRAME_RATES[format] * 100)
  let frames = Math.floor(hundredths / 100)
  if (format === 'smpte-30-drop') {
    const [TEN_MINUTES, MINUTE] = [17982, 1798]
    frames +=
      18 * Math.floor(frames / TEN_MINUTES) +
      2 * Math.max(0, Math.floor(((frames % TEN_MINUTES) - 2) / MINUTE))
  }
  const rate = Math.round(FRAME_RATES[format])
  const seconds = Math.floor(frames / rate)
  const two = (value: number): string => `${Math.floor(value)}`.padStart(2, '0')
  const subframe = hundredths % 100 ? `.${two(hundredths % 100)}` : ''
  return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}:${two(frames % rate)}${subframe}`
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
