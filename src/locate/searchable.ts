import { formatSearch } from '../fragments/conventions/search.js'
import { formatTextFragment, type TextDirective } from '../fragments/conventions/text.js'
import { type Citable, findCitable, findVerbatim } from './find-citable.js'
import type { FlatText } from './flatten.js'
import { type Folded, fold, type Span } from './fold.js'
import { withBullets } from './gaps.js'
import { makeClearDirective, makeDirective } from './make-directive.js'
import { acrossBlocks, findPassages, type Passage, type PassageReading } from './passages.js'
import { withoutRuby } from './ruby.js'
import { seamsOf } from './seams.js'
import type { TreeNode } from './tree.js'
import { withTrigrams } from './trigrams.js'

/** Flat text for many searches. Each form of it is prepared once, when it is first needed. */
export interface Searchable {
  passages(reading: PassageReading): Passage[]
  /** Across blocks, and as a reader would copy it. */
  quotes(quote: string): Citable[]
  /** The text fragment whose first match is this span, unless its context is that of an earlier copy. */
  textFragment(span: Span, accepts?: (directive: TextDirective) => boolean): string | undefined
  /** That text fragment, or else the passage's number among its occurrences. */
  fragment(span: Span, quote?: string): string
  /** The directive for a span, if there is one that keeps clear of all that styles may change. */
  clearDirective(span: Span): TextDirective | undefined
}

/** Any match of the whole comes before one without ruby or list numbers. */
const WITHOUT_ASIDES = 8

/** `withoutAsides` gives the text as it is quoted by a reader who leaves out what stands above the line. */
export function searchableText(
  text: string,
  withoutAsides = (): string => text,
  findSeams = (): number[] => [],
): Searchable {
  const folds = new Map<string, Folded>()
  const folded = (form: string): Folded => {
    if (!folds.has(form)) folds.set(form, withTrigrams(fold(form)))
    return folds.get(form) as Folded
  }
  let joined: Folded | undefined
  let plain: Folded | undefined
  let known: number[] | undefined
  const seams = (): number[] => (known ??= findSeams())

  function quotes(quote: string): Citable[] {
    joined ??= folded(acrossBlocks(text))
    const matches = findCitable(joined, quote)
    if (matches.length) return matches
    plain ??= folded(acrossBlocks(withoutAsides()))
    const bulleted = withBullets(quote)
    if (plain === joined && bulleted === quote) return []
    return findCitable(plain, bulleted).map((match) => ({
      ...match,
      distance: match.distance + WITHOUT_ASIDES,
    }))
  }

  function textFragment(span: Span, accepts?: (directive: TextDirective) => boolean): string | undefined {
    const directive = makeDirective(folded(text), span, { seams: seams(), accepts })
    return directive && formatTextFragment({ kind: 'text', directives: [directive] })
  }

  function numbered({ start, end }: Span, quote = ''): string {
    const numberOf = (terms: string): number =>
      1 + findVerbatim(folded(acrossBlocks(text)), terms).findIndex((match) => match.start === start)
    const terms = numberOf(quote) ? quote.trim() : text.slice(start, end).replace(/\s+/g, ' ')
    return formatSearch({ kind: 'search', terms, occurrence: numberOf(terms) || 1 })
  }

  return {
    passages: (reading) => findPassages(text, reading, folded),
    quotes,
    textFragment,
    fragment: (span, quote) => textFragment(span) ?? numbered(span, quote),
    clearDirective: (span) => makeClearDirective(folded(text), span, { seams: seams() }),
  }
}

export const searchable = (flat: FlatText<TreeNode>): Searchable =>
  searchableText(
    flat.text,
    () => withoutRuby(flat),
    () => seamsOf(flat),
  )
