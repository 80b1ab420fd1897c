// Start times as YouTube writes them, and as Google Video did.
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count } from '../convention.js'

export interface VideoTime {
  kind: 'video-time'
  seconds: number
  /** Google Video left out the `t=`. */
  style: 'youtube' | 'google-video'
}

/**
 * Reads `t=205`, `t=3m25s` or `01h25m30s`.
 *
 * @example
 * parseVideoTime('t=3m25s') // { kind: 'video-time', seconds: 205, style: 'youtube' }
 */
export function parseVideoTime(fragment: string): VideoTime | undefined {
  checkFragment(fragment)
  const value = /(?:^|&)t=([^&]*)/.exec(fragment)?.[1]
  const [valid, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(value?.replace(/^\d+$/, '$&s') ?? fragment) ?? []
  if (!valid) return undefined
  const total = count(`${+hours * 3600 + +minutes * 60 + +seconds}`)
  return { kind: 'video-time', seconds: total, style: value ? 'youtube' : 'google-video' }
}

/**
 * Writes a start time with units.
 *
 * @example
 * formatVideoTime({ kind: 'video-time', seconds: 4200, style: 'youtube' }) // 't=1h10m'
 */
export function formatVideoTime(reading: VideoTime): string {
  const { seconds, style } = withFields(reading, 'seconds')
  const units = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 }
  const spelled = Object.entries(units).map(([unit, amount]) => (amount ? amount + unit : ''))
  return (style === 'youtube' ? 't=' : '') + (spelled.join('') || '0s')
}

export const videoTime: Convention<VideoTime> = {
  kind: 'video-time',
  parse: parseVideoTime,
  format: formatVideoTime,
  describe: ({ seconds, style }) =>
    `On ${style === 'youtube' ? 'YouTube' : 'Google Video'}, a start at ${seconds} s`,
}
