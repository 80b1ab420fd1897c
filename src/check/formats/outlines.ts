// From the outline of Markdown to what a check needs of it.
import type { Outline, OutlineLink } from '../../documents/formats/markdown/outline.js'
import { type FoundLink, type LinkKind, pack } from './page.js'

function kindOf({ kind, isUsed }: OutlineLink): LinkKind {
  if (kind === 'inline' || kind === 'autolink') return 'link'
  return kind === 'definition' && !isUsed ? 'unused-definition' : kind
}

/** A reference is checked once, where it is defined and can be mended. */
export function linksOf({ links, undefinedReferences }: Outline): FoundLink[] {
  const found = links.map(
    (link): FoundLink => ({ kind: kindOf(link), href: link.href, line: link.line, column: link.column }),
  )
  for (const { label, line, column } of undefinedReferences)
    found.push({ kind: 'undefined-reference', href: label, line, column })
  return found
}

/** The labels that a reference without a definition may have meant. */
export const labelsOf = ({ links, undefinedReferences }: Outline): string | undefined =>
  undefinedReferences.length > 0 ? pack(links.flatMap(({ label }) => label ?? [])) : undefined

/** As long as the text and with its lines, so that every place stays. */
export const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length))

/** The text with its blocks of code blank. The line that opens a fence stays, since it may give the block an id. */
export function proseOf(text: string, { code }: Outline): string {
  let prose = ''
  for (const { bodyStart, end } of code)
    prose += text.slice(prose.length, bodyStart) + blank(text.slice(bodyStart, end))
  return prose + text.slice(prose.length)
}
