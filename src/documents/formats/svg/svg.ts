import type { Element } from '@xmldom/xmldom'
import { defined } from '../../../fragments/convention.js'
import type { Media } from '../../../fragments/conventions/media/media.js'
import type { Fragment } from '../../../fragments/identify.js'
import type { Kind, Reading } from '../../../fragments/registry.js'
import { indicatedElement, landmarksOf } from '../../../locate/in-page.js'
import { resolveMedia } from '../../../locate/media.js'
import { once } from '../../once.js'
import { type Content, found, missing, type Reader } from '../../reader.js'
import type { Outcome } from '../../types.js'
import { linksIn } from '../html/links.js'
import { anchorsOf } from '../xml/links.js'
import { nodeTargets } from '../xml/nodes.js'
import { parseXml } from '../xml/tree.js'
import { readTree } from '../xml/xml.js'

const VIEW_ATTRIBUTES = ['viewBox', 'preserveAspectRatio', 'transform', 'zoomAndPan'] as const
type Attribute = (typeof VIEW_ATTRIBUTES)[number] | 'width' | 'height'
type View = { [Name in Attribute]?: string | number | number[] | null | undefined }

/** `xywh` is in the picture's pixels, and a `viewBox` in its user units. */
function viewOfBox(root: Element, media: Media): View | undefined {
  const viewBox = root.getAttribute('viewBox')?.trim()
  const [left = 0, top = 0, ...units] = viewBox?.split(/[\s,]+/).map(Number) ?? []
  const pixels = (name: string): number => Number(root.getAttribute(name)?.replace(/px$/, ''))
  const [width, height] = [pixels('width') || units[0] || 300, pixels('height') || units[1] || 150]
  const { box } = resolveMedia(media, { width, height })
  if (!box) return undefined
  const [across, down] = [(units[0] ?? width) / width, (units[1] ?? height) / height]
  return {
    viewBox: [left + box.x * across, top + box.y * down, box.width * across, box.height * down],
    width: box.width,
    height: box.height,
  }
}

/** Works on the picture with a view's attributes on its root, and puts its own back. */
function withView<Result>(root: Element, view: View, work: () => Result): Result {
  const names = [...VIEW_ATTRIBUTES, 'width', 'height'] as const
  const own = new Map(names.map((name) => [name, root.getAttribute(name)]))
  for (const name of names) if (view[name]) root.setAttribute(name, [view[name]].flat().join(' '))
  try {
    return work()
  } finally {
    for (const [name, value] of own) {
      if (value === null) root.removeAttribute(name)
      else root.setAttribute(name, value)
    }
  }
}

const viewOfElement = (element: Element): View =>
  Object.fromEntries(VIEW_ATTRIBUTES.map((name) => [name, element.getAttribute(name)]))

export function read(content: Content): Reader {
  const tree = once(() => parseXml(content.text(), content.options, 'The SVG'))
  const named = once(() => landmarksOf(tree().root).named)
  const xml = readTree(content, tree)

  /** SVG 2, "SVG fragment identifiers". */
  function followView(readings: Reading[], fragment: Fragment): Outcome | undefined {
    const { root } = tree()
    const svgView = readings.find((reading) => reading.kind === 'svg-view')
    const media = readings.find((reading) => reading.kind === 'media')
    const { time } = resolveMedia({ kind: 'media', time: svgView?.time ?? media?.time }, {})
    const show = (node: Element, kind: Kind): Outcome =>
      found(nodeTargets(kind, [node], content.options).map((target) => defined({ ...target, time })))
    const showView = (view: View, kind: Kind): Outcome => withView(root, view, () => show(root, kind))

    const element = svgView?.id ? named().get(svgView.id) : indicatedElement(named(), fragment)
    if (element?.localName === 'view') return showView(viewOfElement(element), 'svg-view')
    if (element) return show(element, 'id')
    if (svgView && !svgView.id) return showView(svgView, 'svg-view')
    if (!media?.box && !media?.time) return undefined
    const view = media.box ? viewOfBox(root, media) : {}
    return view ? showView(view, svgView ? 'svg-view' : 'media') : missing('The box lies outside the picture')
  }

  return {
    ...xml,
    follow: (readings, fragment) => followView(readings, fragment) ?? xml.follow(readings, fragment),
    anchors: () => anchorsOf(new Map([...tree().ids(), ...named()])),
    links: () => linksIn(content, 'xml'),
  }
}
