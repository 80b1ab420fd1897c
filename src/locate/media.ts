import { defined } from '../fragments/convention.js'
import type { Box, Media } from '../fragments/conventions/media/media.js'
import type { MediaTime } from '../fragments/conventions/media/media-time.js'
import { FRAME_RATES } from '../fragments/conventions/media/smpte.js'
import type { Reading } from '../fragments/registry.js'

/** What is known of a recording or picture. Each fact allows one more of the specification's checks. */
export interface MediaFacts {
  /** In seconds. */
  duration?: number | undefined
  /** In pixels; 0 for audio. */
  width?: number | undefined
  height?: number | undefined
  frameRate?: number | undefined
  /** When the recording began, which `clock:` times need. */
  recordedAt?: Date | undefined
  tracks?: readonly string[] | undefined
  /** The spans that `id=` can name. */
  sections?: Readonly<Record<string, Seconds>> | undefined
}

export interface Seconds {
  start: number
  end?: number | undefined
}

export interface MediaTarget {
  time?: Seconds | undefined
  /** In percent only while the frame's size is unknown. */
  box?: Box | undefined
  tracks?: string[] | undefined
}

function secondsOf(time: MediaTime, { frameRate, recordedAt }: MediaFacts): Seconds | undefined {
  if (time.format === 'clock') {
    if (!recordedAt) return undefined
    const since = (instant: string): number => Math.max(0, (Date.parse(instant) - +recordedAt) / 1000)
    return { start: time.start ? since(time.start) : 0, end: time.end ? since(time.end) : undefined }
  }
  const otherRate =
    time.format !== 'npt' && frameRate && Math.abs(FRAME_RATES[time.format] - frameRate) > 0.01
  return otherRate ? undefined : time
}

function boxOf(box: Box, { width, height }: MediaFacts): Box | undefined {
  if (width === undefined || height === undefined) return box
  const [across, down] = box.unit === 'percent' ? [width, height] : [100, 100]
  const [x, y] = [Math.floor((box.x * across) / 100), Math.floor((box.y * down) / 100)]
  if (x >= width || y >= height) return undefined
  return {
    unit: 'pixel',
    x,
    y,
    width: Math.min(Math.ceil((box.width * across) / 100), width - x),
    height: Math.min(Math.ceil((box.height * down) / 100), height - y),
  }
}

export function mediaOf(readings: Reading[]): Media | undefined {
  const media = readings.find((reading) => reading.kind === 'media')
  const video = readings.find((reading) => reading.kind === 'video-time')
  return video && !media?.time
    ? { kind: 'media', ...media, time: { format: 'npt', start: video.seconds } }
    : media
}

/** Media Fragments URI 1.0, section 6: clips what overhangs, and drops what the media rules out. */
export function resolveMedia(media: Media, facts: MediaFacts): MediaTarget {
  const { duration = Infinity, sections = {} } = facts
  const section = media.id !== undefined && Object.hasOwn(sections, media.id) ? sections[media.id] : undefined
  const time = (media.time && secondsOf(media.time, facts)) ?? section
  const tracks = media.tracks?.filter((track) => facts.tracks?.includes(track) ?? true)
  return defined({
    time:
      time &&
      defined({ start: Math.min(time.start, duration), end: time.end && Math.min(time.end, duration) }),
    box: media.box && boxOf(media.box, facts),
    tracks: tracks?.length ? tracks : undefined,
  })
}
