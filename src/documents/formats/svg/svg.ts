import type { Element } from '@xmldom/xmldom'
import { defined } from '../../../fragments/convention.js'
import type { Media } from '../../../fragments/conventions/media/media.js'
import type { Fragment } from '../../../fragments/identify.js'
import type { Reading } from '../../../fragments/registry.js'
import { indicatedElement } from '../../../locate/in-page.js'
import { resolveMedia } from '../../../locate/media.js'
import { type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'
import { nodeTargets } from '../xml/nodes.js'
import { parseXml } from '../xml/tree.js'
import { cite, selectNodes } from '../xml/xml.js'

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

export function select(
  document: Content,
  readings: Reading[],
  fragment: Fragment,
): Target[] | string | undefined {
  const tree = parseXml(document.text(), document.options, 'The SVG')
  const { root } = tree
  const svgView = readings.find((reading) => reading.kind === 'svg-view')
  const media = readings.find((reading) => reading.kind === 'media')
  const element = indicatedElement(root, svgView?.id ? encodeURIComponent(svgView.id) : fragment.prefix)
  const { time } = resolveMedia({ kind: 'media', time: svgView?.time ?? media?.time }, {})
  const targetOf = (node: Element, kind: Reading['kind']): Target[] | string =>
    nodeTargets(kind, [node], document.options).map((target) => defined({ ...target, time }))

  if (element && element.localName !== 'view') return targetOf(element, 'id')
  let view: View | undefined
  if (element) view = Object.fromEntries(VIEW_ATTRIBUTES.map((name) => [name, element.getAttribute(name)]))
  else if (svgView && !svgView.id) view = svgView
  else if (media?.box || media?.time) view = media.box ? viewOfBox(root, media) : {}
  if (!view) return media?.box ? 'The box lies outside the picture' : selectNodes(tree, document, readings)

  for (const name of [...VIEW_ATTRIBUTES, 'width', 'height'] as const) {
    if (view[name]) root.setAttribute(name, [view[name]].flat().join(' '))
  }
  return targetOf(root, element || svgView ? 'svg-view' : 'media')
}

export const read = (content: Content): Reader => ({
  async follow(readings, fragment) {
    const targets = await select(content, readings, fragment)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
