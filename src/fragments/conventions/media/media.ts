// W3C Media Fragments URI 1.0.

import { cut } from '../../../core/link.js'
import { checkFragment, withFields } from '../../arguments.js'
import { type Convention, count } from '../../convention.js'
import { escapeValue } from '../../escape.js'
import { describeMediaTime, formatMediaTime, type MediaTime, parseMediaTime } from './media-time.js'

export interface Box {
  unit: 'pixel' | 'percent'
  x: number
  y: number
  width: number
  height: number
}

export interface Media {
  kind: 'media'
  time?: MediaTime | undefined
  box?: Box | undefined
  tracks?: string[] | undefined
  /** A named span of time. */
  id?: string | undefined
}

function parseBox(value: string): Box | undefined {
  const [, unit = 'pixel', ...digits] = /^(?:(pixel|percent):)?(\d+),(\d+),(\d+),(\d+)$/.exec(value) ?? []
  const [x = 0, y = 0, width = 0, height = 0] = digits.map(count)
  if (!width || !height || (unit === 'percent' && Math.max(x, y, width, height) > 100)) return undefined
  return { unit: unit as Box['unit'], x, y, width, height }
}

/** Section 5.1.1: a pair that cannot be decoded is dropped. */
function decodePair(pair: string): (string | undefined)[] {
  try {
    return cut(pair, '=').map((part) => decodeURIComponent(part as string))
  } catch {
    return []
  }
}

/**
 * Reads `t`, `xywh`, `track` and `id`. An invalid pair is dropped alone, and the last valid one wins.
 *
 * @example
 * parseMedia('t=01:30,100') // { kind: 'media', time: { format: 'npt', start: 90, end: 100 } }
 */
export function parseMedia(fragment: string): Media | undefined {
  checkFragment(fragment)
  const media: Media = { kind: 'media' }
  for (const pair of fragment.split('&')) {
    const [name, value] = pair.includes('=') ? decodePair(pair) : []
    if (!value) continue
    const time = name === 't' && parseMediaTime(value)
    const box = name === 'xywh' && parseBox(value)
    if (time) media.time = time
    if (box) media.box = box
    if (name === 'id') media.id = value
    if (name === 'track') {
      media.tracks ??= []
      media.tracks.push(value)
    }
  }
  return Object.keys(media).length > 1 ? media : undefined
}

/**
 * Writes a media fragment.
 *
 * @example
 * formatMedia({ kind: 'media', time: { format: 'npt', start: 10, end: 20 } }) // 't=10,20'
 */
export function formatMedia(reading: Media): string {
  const { time, box, tracks = [], id } = withFields(reading)
  return [
    time && formatMediaTime(time),
    box && `xywh=${box.unit === 'percent' ? 'percent:' : ''}${[box.x, box.y, box.width, box.height]}`,
    ...tracks.map((track) => `track=${escapeValue(track)}`),
    id && `id=${escapeValue(id)}`,
  ]
    .filter(Boolean)
    .join('&')
}

export const describeBox = ({ x, y, width, height, unit }: Box): string =>
  `${width} × ${height} ${unit === 'pixel' ? 'pixels' : 'percent'} at ${x}, ${y}`

export const media: Convention<Media> = {
  kind: 'media',
  parse: parseMedia,
  format: formatMedia,
  describe({ time, box, tracks = [], id }) {
    const parts = [
      time && describeMediaTime(time),
      box && `a box of ${describeBox(box)}`,
      ...tracks.map((track) => `the track "${track}"`),
      id && `the section "${id}"`,
    ]
    return `In media, ${parts.filter(Boolean).join('; ')}`
  },
  rule: [
    /(^|&)(t|xywh)=/i,
    'Media Fragments take t=START[,END] with the start below the end, and xywh=X,Y,W,H with sizes above 0',
  ],
}
