import { checkCount } from '../base/limit.js'
import type { Words } from '../fragments/conventions/words.js'
import { PASSAGES } from '../fragments/media-type.js'
import type { Reading } from '../fragments/registry.js'
import { cursorFor, startsOf } from './cursor.js'
import { findDirective } from './find-directive.js'
import { findLiveUrl } from './find-liveurl.js'
import { BLOCK_BREAK, BLOCK_JOINT, type Folded, fold, type Span, spanOf } from './fold.js'

/** Each directive is a pass over the document. */
const MAX_DIRECTIVES = 100

export type Passage = Span & { checksumAgrees?: boolean }
export type PassageReading = Extract<Reading, { kind: 'text' | 'search' | 'words' | 'liveurl' }>

export const isPassageReading = (reading: Reading): reading is PassageReading =>
  PASSAGES.includes(reading.kind)

export const acrossBlocks = (text: string): string => text.replaceAll(BLOCK_BREAK, BLOCK_JOINT)

/** Every occurrence, without regard to case, blocks or word boundaries. */
function findOccurrences(text: Folded, terms: string): Span[] {
  const cursor = cursorFor(text, terms)
  return startsOf(cursor).map((at) => spanOf(text, at, at + cursor.length))
}

function findWords(source: string, { before, words, after }: Words): Span | undefined {
  const bare = (text: string): string =>
    text.replace(/[^\p{L}\p{N}\p{M}]/gu, (mark) => ' '.repeat(mark.length))
  const unitsIn = (list: string[]): number => fold(bare(list.join(' ')).trim()).units.length
  const text = fold(bare(source))
  const cursor = cursorFor(text, bare([...before, ...words, ...after].join(' ')))
  const isEdge = (index: number): boolean => (text.units[index] ?? 32) === 32
  for (let at = cursor.next(0); at >= 0; at = cursor.next(at + 1)) {
    if (!isEdge(at - 1) || !isEdge(at + cursor.length)) continue
    const start = at + (unitsIn(before) && unitsIn(before) + 1)
    return unitsIn(words) ? spanOf(text, start, start + unitsIn(words)) : undefined
  }
  return undefined
}

/** The one matcher for files and the live page. `source` is flat text, and `folded` may remember its work. */
export function findPassages(
  source: string,
  reading: PassageReading,
  folded: (text: string) => Folded = fold,
): Passage[] {
  if (reading.kind === 'text') {
    checkCount(reading.directives, MAX_DIRECTIVES, 'text directives')
    const text = folded(source)
    return reading.directives.flatMap((directive) => findDirective(text, directive) ?? [])
  }
  if (reading.kind === 'search') {
    const found = findOccurrences(folded(acrossBlocks(source)), reading.terms).at(
      reading.occurrence - (reading.occurrence > 0 ? 1 : 0),
    )
    return found ? [found] : []
  }
  const found =
    reading.kind === 'words' ? findWords(source, reading) : findLiveUrl(acrossBlocks(source), reading)
  return found ? [found] : []
}
