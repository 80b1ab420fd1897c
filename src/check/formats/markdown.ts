import { outlineOf } from '../../documents/formats/markdown/outline.js'
import { indexLines } from '../../documents/source/lines.js'
import { FLAVORS } from '../publishers/registry.js'
import { extensionOf } from '../workspace/paths.js'
import { withoutIgnored } from './ignore-comments.js'
import { labelsOf, linksOf, proseOf } from './outlines.js'
import type { Findings, Job } from './page.js'

export function readMarkdown(source: string, { path, flavor: name, config }: Job): Findings {
  const flavor = FLAVORS[name]
  const isMdx = flavor.isMdx || extensionOf(path) === '.mdx'
  const text = source.replaceAll('\0', '\ufffd')
  const prepared = flavor.prepare?.(text) ?? text
  const outline = outlineOf(prepared, { isMdx })
  const needsProse = flavor.otherIds || flavor.includes
  const prose = needsProse ? proseOf(text, outline) : ''

  const links: Findings['links'] = linksOf(outline)
  if (flavor.shortcode) {
    const lines = indexLines(text)
    for (const { 0: href, index } of text.matchAll(flavor.shortcode.pattern))
      links.push({ href, ...lines.positionAt(index) })
  }

  const ids = flavor.headingIds(outline.headings, config).concat(
    outline.ids.map(({ id }) => id),
    flavor.otherIds?.(prose, config) ?? [],
  )

  return {
    links: withoutIgnored(links, outline.comments, text),
    ids,
    labels: labelsOf(outline),
    hasIncludes: flavor.includes?.test(prose),
  }
}
