import { isUnsearched, type Layout } from './flatten.js'
import type { TreeNode } from './tree.js'

// HTML Standard, "Rendering". Of CSS, only `style` attributes are read: a file has no cascade.
const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main menu nav ol optgroup option p plaintext
  pre search section summary table tbody td tfoot th thead tr ul xmp`.split(/\s+/),
)
const HIDDEN = new Set('head title template datalist noembed noframes rp textarea'.split(' '))
const PREFORMATTED = new Set(['pre', 'listing', 'plaintext', 'xmp'])

export function layoutOf(element: TreeNode, parent: Layout): Layout | undefined {
  const name = element.localName ?? ''
  const attribute = (key: string): string | null => element.getAttribute?.(key) ?? null
  const declarations = attribute('style')?.toLowerCase().split(';') ?? []
  const style = (property: string): string | undefined =>
    declarations
      .findLast((declaration) => declaration.split(':')[0]?.trim() === property)
      ?.match(/:\s*([\w-]+)/)?.[1]

  const hidden =
    HIDDEN.has(name) ||
    (attribute('hidden') ?? 'until-found') !== 'until-found' ||
    (name === 'dialog' && attribute('open') === null)
  const display = style('display') ?? (hidden ? 'none' : BLOCKS.has(name) ? 'block' : 'inline')
  if (display === 'none' || isUnsearched(element)) return undefined
  const [visibility, whiteSpace] = [style('visibility'), style('white-space')]
  return {
    block: !/^(inline|contents|ruby)/.test(display),
    visible: visibility ? visibility === 'visible' : parent.visible,
    preformatted: whiteSpace
      ? /pre|break-spaces/.test(whiteSpace)
      : parent.preformatted || PREFORMATTED.has(name),
  }
}
