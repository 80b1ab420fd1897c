import { describeBox } from '../../fragments/conventions/media/media.js'
import { describeMediaTime } from '../../fragments/conventions/media/media-time.js'
import type { Reading } from '../../fragments/registry.js'
import { mediaOf, resolveMedia } from '../../locate/media.js'
import { type Content, found, missing, type Reader } from '../reader.js'
import type { Target } from '../types.js'

export function select(
  { options }: Pick<Content, 'options'>,
  readings: Reading[],
): Target[] | string | undefined {
  const media = mediaOf(readings)
  if (!media) return undefined
  const target = resolveMedia(media, options.media ?? {})
  const { time, box, tracks = [] } = target
  const parts = [
    time && describeMediaTime(time),
    box && describeBox(box),
    ...tracks.map((track) => `track ${track}`),
  ].filter(Boolean)
  if (parts.length) return [{ kind: 'media', text: parts.join('; '), ...target }]
  return 'The fragment does not fit the media, or needs facts about it: its sections, or when it was recorded'
}

export const read = (content: Content): Reader => ({
  async follow(readings) {
    const targets = await select(content, readings)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
})
