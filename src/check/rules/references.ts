import { once } from '../../documents/once.js'
import { type Page, unpack } from '../formats/page.js'
import type { PageLink, Verdict } from '../graph/link.js'
import type { Publisher } from '../publishers/publisher.js'
import { lettersOf } from '../words.js'
import { factOf } from '../workspace/facts.js'
import { shownPath } from '../workspace/paths.js'
import { spellerFor } from './nearest.js'

/** `a[i][j]` and `[0][1]` have shorter labels. */
const SHORTEST_LABEL = 3
const DEFINED_LABEL = /^ {0,3}\[[^\]\n]+(?=\]:)/gm
const FILLED_IN_DEFINITION = /^ {0,3}\[[^\]\n]+\]:.*\{[{%]/m
const NAMES_A_HEADING: Verdict = {
  reason: 'The label is the text of a heading, which Pandoc and others link to',
}

const FILLED_IN: Verdict = { reason: 'A template fills in the link' }

const FROM_AN_INCLUDE: Verdict = { reason: 'A file that the page includes may define the label' }

const includesText = factOf((text) => /\{%-?\s*include|\{\{[<%]\s*include/.test(text))
const numbersIn = (label: string): string => `${label.match(/\d+/g)}`

/** The id of `## Chunk {#a}` does not show its text. */
const renamedHeadingsIn = factOf((text) => new Set(text.match(/^#+ [^\n{]*\{(?=#)/gm)?.map(lettersOf)))

/** `[a]: {{< ref "b" >}}` is a definition only once a template has run, and so are those in the lines below it. */
const filledInLabelsIn = factOf((text) => {
  const blocks = text.split(/\n\s*\n/).filter((block) => FILLED_IN_DEFINITION.test(block))
  return new Set(blocks.join('\n').match(DEFINED_LABEL)?.map(lettersOf))
})

/**
 * `[text][label]` without a definition is shown as text, and may be meant so. It is taken for a link if the page
 * defines a label that is nearly the same.
 */
export function settleReferences(links: PageLink[], page: Page | undefined, publisher: Publisher): void {
  const speller = spellerFor(unpack(page?.labels ?? ''))
  const ids = once(() => new Set(unpack(page?.ids ?? '').map(lettersOf)))
  const verdictOf = ({ href, source }: PageLink): Verdict => {
    if (publisher.definesElsewhere?.(href, source)) return 'text'
    const reason = publisher.whyUndefined?.(href, source)
    if (reason) return { reason }
    const near = href.length < SHORTEST_LABEL ? undefined : speller(href)
    if (typeof near !== 'object') return 'text'
    if (filledInLabelsIn(source.file).has(lettersOf(href))) return FILLED_IN
    // `Issue 12` is no slip for `Issue 13`, and a template may write a definition for each number.
    if (numbersIn(href) !== numbersIn(near.name) && includesText(source.file)) return FROM_AN_INCLUDE
    if (ids().has(lettersOf(href)) || renamedHeadingsIn(source.file).has(lettersOf(href)))
      return NAMES_A_HEADING
    return {
      code: 'MISSING_DEFINITION',
      message: `${shownPath(source.file.path)} does not define [${href}]`,
      suggestion: near.name,
    }
  }
  for (const link of links) link.verdict = verdictOf(link)
}
