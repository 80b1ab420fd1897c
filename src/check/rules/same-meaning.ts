// Whether an id is another spelling of a heading, as opposed to another heading. A wrong fix is worse than none.
import { distance } from 'fastest-levenshtein'

/** So a shorter word must be exact: `plan-a` is not `plan-b`. */
const LETTERS_PER_SLIP = 5
const ENDING = /^.?(e?s|e?d|ing|ers?|ments?|(at)?ions?)$/

const sorted = (word: string): string => [...word].sort().join('')

/** Opposites differ in how they start, as `import` and `export` do, so a slip may not. */
function isSlip(a: string, b: string): boolean {
  // In other scripts one character may be a whole word.
  if (a[0] !== b[0] || /[^\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(a + b)) return false
  const edits = distance(a, b)
  const isSwap = edits === 2 && sorted(a) === sorted(b)
  return (isSwap ? 1 : edits) * LETTERS_PER_SLIP <= Math.max(a.length, b.length)
}

/** `install` and `installation`, but not `java` and `javascript`. */
const hasEnding = (word: string, stem: string): boolean =>
  stem.length >= 4 && word.startsWith(stem) && ENDING.test(word.slice(stem.length))

/** The written words that differ from those meant, if each is only a slip and none is added or dropped. */
export function slipsIn(written: string[], meant: string[]): string[] | undefined {
  if (written.length !== meant.length) return undefined
  const slips: string[] = []
  for (const [index, word] of written.entries()) {
    const other = meant[index] as string
    if (word === other) continue
    if (!isSlip(word, other) && !hasEnding(word, other) && !hasEnding(other, word)) return undefined
    slips.push(word)
  }
  return slips
}
