import type { Media } from '../fragments/conventions/media/media.js'
import { type MediaFacts, type MediaTarget, resolveMedia } from '../locate/media.js'

export type MediaElement = HTMLVideoElement | HTMLAudioElement | HTMLImageElement

const isImage = (element: MediaElement): element is HTMLImageElement => element.localName === 'img'

function factsOf(element: MediaElement): MediaFacts {
  if (isImage(element))
    return element.naturalWidth ? { width: element.naturalWidth, height: element.naturalHeight } : {}
  if (element.readyState < element.HAVE_METADATA) return {}
  const cues = [...element.textTracks].flatMap((track) =>
    track.kind === 'chapters' ? [...(track.cues ?? [])] : [],
  )
  return {
    duration: element.duration,
    width: (element as HTMLVideoElement).videoWidth ?? 0,
    height: (element as HTMLVideoElement).videoHeight ?? 0,
    sections: Object.fromEntries(cues.map((cue) => [cue.id, { start: cue.startTime, end: cue.endTime }])),
  }
}

export const targetIn = (element: MediaElement, media: Media, given?: MediaFacts): MediaTarget =>
  resolveMedia(media, { ...factsOf(element), ...given })

/** Seeks to the start, and pauses once at the end. Returns the way to call that off. */
export function cue(element: MediaElement, target: () => MediaTarget): () => void {
  if (isImage(element)) return () => {}
  const stop = new AbortController()
  const { signal } = stop
  let timer: ReturnType<typeof setTimeout> | undefined

  const seek = (): void => {
    const { start, end = Infinity } = target().time ?? {}
    if (start === undefined) return
    element.currentTime = start
    // `timeupdate` comes only four times a second, so a timer finds the exact moment.
    const watch = (): void => {
      clearTimeout(timer)
      const left = (end - element.currentTime) / element.playbackRate
      if (element.paused || signal.aborted) return
      if (left <= 0) {
        if (!element.seeking) element.pause()
        stop.abort()
      } else if (left < 1) timer = setTimeout(watch, left * 1000)
    }
    for (const type of ['timeupdate', 'playing', 'seeking']) element.addEventListener(type, watch, { signal })
  }

  if (element.readyState >= element.HAVE_METADATA) seek()
  else element.addEventListener('loadedmetadata', seek, { once: true, signal })
  return () => stop.abort()
}
