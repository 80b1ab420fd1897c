import type { TextDirective } from '../fragments/conventions/text.js'
import { cursorFor } from './cursor.js'
import { BREAK, type Folded, SPACE, type Span, spanOf } from './fold.js'
import { isWordBoundary } from './word-boundary.js'

/** URL Fragment Text Directives, "find a range from a text directive", in one pass for each term. */
export function findDirective(
  text: Folded,
  directive: TextDirective,
  endsWord = isWordBoundary,
): Span | undefined {
  const cursorOf = (term?: string) => (term ? cursorFor(text, term) : undefined)
  const [prefix, end, suffix] = [directive.prefix, directive.end, directive.suffix].map(cursorOf)
  const start = cursorFor(text, directive.start)
  const isBoundary = (index: number): boolean => endsWord(text.source, text.origins[index] as number)
  const gapAt = (index: number): number =>
    text.units[index] === SPACE || text.units[index] === BREAK ? 1 : 0

  const canBegin = (index: number): boolean => {
    if (!prefix) return isBoundary(index)
    const from = index - gapAt(index - 1) - prefix.length
    return from >= 0 && prefix.next(from) === from && isBoundary(from)
  }
  const canFinish = (index: number): boolean => {
    if (!suffix) return isBoundary(index)
    const from = index + gapAt(index)
    return suffix.next(from) === from && isBoundary(from + suffix.length)
  }

  for (let at = start.next(0); at >= 0; at = start.next(at + 1)) {
    const after = at + start.length
    if (!(end ? isBoundary(after) : canFinish(after)) || !canBegin(at)) continue
    if (!end) return spanOf(text, at, after)
    for (let last = end.next(after); last >= 0; last = end.next(last + 1)) {
      if (isBoundary(last) && canFinish(last + end.length)) return spanOf(text, at, last + end.length)
    }
    // No later start could have an end that this one lacks.
    break
  }
  return undefined
}
