import type { Link } from '../core/link.js'
import { fragmentOf, readingsOf } from '../fragments/identify.js'
import { MEDIA_TYPES } from '../fragments/media-type.js'
import type { Kind, Reading } from '../fragments/registry.js'
import { findInPage, type PageTarget } from '../locate/in-page.js'
import { type MediaFacts, type MediaTarget, mediaOf } from '../locate/media.js'
import { highlight, rangesOf } from './highlight.js'
import { scrollToRange, uncover } from './into-view.js'
import { livePage } from './live-page.js'
import { cue, type MediaElement, targetIn } from './play.js'

/**
 * Where to reveal.
 *
 * @example
 * const options: RevealOptions = { element: document.querySelector('video') }
 */
export interface RevealOptions {
  /** A same-origin document other than this page's. */
  document?: Document | undefined
  /** The element for a media fragment. By default the first that plays the link's file, or else the first. */
  element?: MediaElement | null | undefined
  /** What the element cannot tell, such as its frame rate or when it was recorded. */
  media?: MediaFacts | undefined
}

/**
 * What `reveal` found. `time` and `box` take the media's real size into account once it has loaded.
 *
 * @example
 * const textOf = (found: Revealed) => found.ranges.join(' ')
 */
export interface Revealed extends Readonly<Pick<MediaTarget, 'time' | 'box'>> {
  kind: Kind
  node?: Node
  ranges: Range[]
  checksumAgrees?: boolean | undefined
  /** Removes the highlight, or calls off the pause. */
  clear(): void
}

const shown = new WeakMap<Document, Revealed>()

function show(document: Document, found: PageTarget<Node>): Revealed {
  const view = document.defaultView as Window & typeof globalThis
  if ('passages' in found) {
    const ranges = found.passages.flatMap((passage) => rangesOf(found.flat, passage))
    for (const { startContainer, endContainer } of ranges)
      for (const node of [startContainer, endContainer]) uncover(view, node)
    scrollToRange(view, ranges[0] as Range)
    return {
      kind: found.kind,
      ranges,
      checksumAgrees: found.passages[0]?.checksumAgrees,
      clear: highlight(view, ranges),
    }
  }
  const { kind, node } = found
  const range = document.createRange()
  range.selectNodeContents(node)
  uncover(view, (node as Attr).ownerElement ?? node)
  if (kind === 'top') view.scrollTo(0, 0)
  else if (node.nodeType === node.ELEMENT_NODE) (node as Element).scrollIntoView()
  else ((node as Attr).ownerElement ?? node.parentElement)?.scrollIntoView()
  const ranges = kind === 'xpath' && node.isConnected ? [range] : []
  return { kind, node, ranges, clear: highlight(view, ranges) }
}

function showMedia(
  document: Document,
  base: string,
  readings: Reading[],
  options: RevealOptions,
): Revealed | undefined {
  const media = mediaOf(readings)
  if (!media) return undefined
  const selector = media.box && !media.time ? 'img, video' : 'video, audio'
  const all = [...document.querySelectorAll<MediaElement>(selector)]
  const file = URL.canParse(base, document.baseURI) && new URL(base, document.baseURI).href
  const element =
    options.element ?? all.find(({ currentSrc, src }) => (currentSrc || src).split('#')[0] === file) ?? all[0]
  if (!element) return undefined
  uncover(document.defaultView as Window & typeof globalThis, element)
  element.scrollIntoView({ block: 'nearest' })
  const target = (): MediaTarget => targetIn(element, media, options.media)
  return {
    kind: 'media',
    node: element,
    ranges: [],
    get time() {
      return target().time
    },
    get box() {
      return target().box
    },
    clear: cue(element, target),
  }
}

/**
 * Scrolls to, highlights or seeks what a link's fragment points at in the live page. As a browser does, it opens
 * the `<details>` and `hidden=until-found` around the target, and changes nothing else in the DOM.
 * It replaces the last highlight, and gives `null` if there is no target.
 *
 * @example
 * reveal('#:~:text=snowy%20owl')
 */
export function reveal(link: Link = location, options: RevealOptions = {}): Revealed | null {
  const { document = globalThis.document } = options
  const fragment = fragmentOf(link)
  if (fragment.whole === undefined) return null
  shown.get(document)?.clear()
  const readings = readingsOf(fragment, MEDIA_TYPES.html.conventions)
  const found = findInPage(livePage(document), fragment, readings)
  const revealed = found ? show(document, found) : showMedia(document, fragment.base, readings, options)
  if (revealed) shown.set(document, revealed)
  return revealed ?? null
}
