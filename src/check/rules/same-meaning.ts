// Whether a heading was respelled or renamed, as opposed to being another one. A wrong fix is worse than none.
import { distance } from 'fastest-levenshtein'

/** So a shorter word must be exact: `plan-a` is not `plan-b`. */
const LETTERS_PER_SLIP = 5
const ENDING = /^.?(e?s|e?d|ing|ers?|ments?|(at)?ions?)$/
const NEGATION = /^(no|not|non|without|anti)$/

const sorted = (word: string): string => [...word].sort().join('')

/** Opposites differ in how they start, as `import` and `export` do, so a slip may not. */
function isSlip(a: string, b: string): boolean {
  if (a[0] !== b[0] || /\d/.test(a + b)) return false
  const edits = distance(a, b)
  const isSwap = edits === 2 && sorted(a) === sorted(b)
  return (isSwap ? 1 : edits) * LETTERS_PER_SLIP <= Math.max(a.length, b.length)
}

/** `install` and `installation`, but not `java` and `javascript`. */
const hasEnding = (word: string, stem: string): boolean =>
  stem.length >= 4 && word.startsWith(stem) && ENDING.test(word.slice(stem.length))

const isSameWord = (a: string, b = ''): boolean =>
  a === b || isSlip(a, b) || hasEnding(a, b) || hasEnding(b, a)

/** The same words, or more of them at one end. */
export function meansTheSame(a: string[], b: string[]): boolean {
  const [few, many] = a.length <= b.length ? [a, b] : [b, a]
  return [0, many.length - few.length].some((start) => {
    const added = many.toSpliced(start, few.length)
    return (
      few.every((word, index) => isSameWord(word, many[start + index])) &&
      !added.some((word) => NEGATION.test(word) || /\d/.test(word))
    )
  })
}
