// Recordings and pictures are not decoded: what is known of them comes from the `media` option.
import { describeBox, type Media } from '../../fragments/conventions/media/media.js'
import { describeMediaTime } from '../../fragments/conventions/media/media-time.js'
import { type MediaFacts, type MediaTarget, mediaOf, resolveMedia } from '../../locate/media.js'
import { type Content, fallback, found, missing, type Reader, unchecked } from '../reader.js'
import type { Outcome } from '../types.js'

/** Whether the facts settle every part of the fragment. */
function isCheckable({ time, box, tracks, id }: Media, facts: MediaFacts): boolean {
  const needed = [
    time ? [facts.duration] : [],
    time?.format === 'clock' ? [facts.recordedAt] : [],
    box ? [facts.width, facts.height] : [],
    tracks ? [facts.tracks] : [],
    id === undefined || time ? [] : [facts.sections],
  ]
  return !needed.flat().includes(undefined)
}

/** Whether the media holds all that was named, with nothing clipped or dropped. */
function fits(media: Media, facts: MediaFacts, { time, box, tracks }: MediaTarget): boolean {
  const named = resolveMedia(media, { ...facts, duration: undefined }).time
  const [width = 0, height = 0] = media.box?.unit === 'percent' ? [100, 100] : [facts.width, facts.height]
  const timeFits = time && time.start === named?.start && time.end === named.end
  const boxFits =
    box && media.box && media.box.x + media.box.width <= width && media.box.y + media.box.height <= height
  const namesTime = media.time || media.id !== undefined
  return Boolean(
    (!namesTime || timeFits) && (!media.box || boxFits) && tracks?.length === media.tracks?.length,
  )
}

function outcomeOf(media: Media, facts: MediaFacts): Outcome {
  const target = resolveMedia(media, facts)
  const { time, box, tracks = [] } = target
  const parts = [
    time && describeMediaTime(time),
    box && describeBox(box),
    ...tracks.map((name) => `track ${name}`),
  ]
  const text = parts.filter(Boolean).join('; ')
  const targets = text ? [{ kind: media.kind, text, ...target }] : []
  if (!isCheckable(media, facts)) {
    const needs = text ? 'its duration, size or tracks' : 'its sections, or when it was recorded'
    return unchecked(targets, `Only a player can tell whether this fits the media, without facts on ${needs}`)
  }
  if (!text) return missing('The fragment does not fit the media')
  return fits(media, facts, target)
    ? found(targets)
    : fallback(targets, 'A part of it lies outside the media')
}

export const read = ({ options }: Content): Reader => ({
  follow(readings) {
    const media = mediaOf(readings)
    return media && outcomeOf(media, options.media ?? {})
  },
})
