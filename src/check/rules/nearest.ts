import { distance } from 'fastest-levenshtein'
import { wordsOf } from '../words.js'
import { slipsIn } from './same-meaning.js'

/** A name that differs in more than this share of its letters is another name. */
const FARTHEST = 0.4
/** A name as near as this keeps another from being certain. */
const RIVAL = 0.25
const SHORT_WORD = 5
const MAX_LENGTH = 200
/** Keeps time linear. A page with that many faults needs more than hints. */
const MAX_COMPARISONS = 500_000
/** In a program's names a small change makes another thing: `sort_by`, `sort_by_key`. */
const CODE_NAME = /[._:]/
const NUMBERED = /\d$/

export interface Nearest {
  name: string
  /** If no other name comes into question: the words that are misspelled, and none if only case and marks differ. */
  slips: string[] | undefined
  /** It is near only by the words in common, as `basic-auth` is to `custom-auth`, and would mislead as a suggestion. */
  isAnother?: boolean
}

interface Spelling {
  name: string
  words: string[]
  letters: string
}

function spellingOf(name: string): Spelling {
  const words = wordsOf(name)
  return { name, words, letters: words.join('') }
}

/** Whether one is the other with words added, or with its last word lengthened: `install`, `installation`. */
function isRenamed(a: string[], b: string[]): boolean {
  const [short, long] = [a.join('-'), b.join('-')].sort((x, y) => x.length - y.length) as [string, string]
  return (
    short.length >= 4 &&
    3 * short.length >= long.length &&
    (long.startsWith(short) || long.endsWith(`-${short}`))
  )
}

/** Whether the words that two names do not share are unlike. In a short word, two letters make another. */
function areUnlike(a: string[], b: string[]): boolean {
  const [own, other] = [
    a.filter((word) => !b.includes(word)).join(''),
    b.filter((word) => !a.includes(word)).join(''),
  ]
  if (own === '' || other === '' || own.includes(other) || other.includes(own)) return false
  const isShuffled = [...own].sort().join() === [...other].sort().join()
  const longest = Math.max(own.length, other.length)
  return !isShuffled && distance(own, other) > (longest <= SHORT_WORD ? 1 : longest / 2)
}

/** The dots of `1.2` are dropped from an id, so they part no numbers. */
const numbersIn = (name: string): string => `${name.replaceAll('.', '').match(/\d+/g)}`

function nearest({ name: wanted, words, letters }: Spelling, others: Spelling[]): Nearest | undefined {
  const near: (Spelling & { share: number; isClose: boolean })[] = []
  for (const other of others) {
    const longest = Math.max(letters.length, other.letters.length)
    const mayBeRenamed = other.letters.includes(letters) || letters.includes(other.letters)
    const renamed = mayBeRenamed && isRenamed(words, other.words)
    if (!renamed && Math.abs(letters.length - other.letters.length) > FARTHEST * longest) continue
    const share = distance(letters, other.letters) / longest
    if (renamed || share <= FARTHEST) near.push({ ...other, share, isClose: renamed || share <= RIVAL })
  }
  // Of two that are equally near, `close-2` rather means `close-1` than `close`.
  const endsOtherwise = ({ name }: Spelling): number => Number(NUMBERED.test(name) !== NUMBERED.test(wanted))
  const [best, second] = near.sort((a, b) => a.share - b.share || endsOtherwise(a) - endsOtherwise(b))
  if (!best) return undefined
  if (areUnlike(words, best.words)) return { name: best.name, slips: undefined, isAnother: true }
  const hasRival = best.share === 0 ? second?.share === 0 : near.slice(1).some(({ isClose }) => isClose)
  // `step-12` is not `step-1-2`.
  if (hasRival || numbersIn(wanted) !== numbersIn(best.name)) return { name: best.name, slips: undefined }
  if (best.share === 0) return { name: best.name, slips: [] }
  return { name: best.name, slips: CODE_NAME.test(wanted) ? undefined : slipsIn(words, best.words) }
}

/** Finds the name that was most likely meant, if any is near. */
export type Speller = (wanted: string) => Nearest | 'too-many' | undefined

export function spellerFor(names: Iterable<string>): Speller {
  const spellings = Array.from(new Set(names), spellingOf)
  const answers = new Map<string, Nearest | undefined>()
  return (wanted) => {
    if (wanted.length <= MAX_LENGTH && !answers.has(wanted)) {
      if (answers.size * spellings.length >= MAX_COMPARISONS) return 'too-many'
      const spelling = spellingOf(wanted)
      answers.set(wanted, spelling.letters === '' ? undefined : nearest(spelling, spellings))
    }
    return answers.get(wanted)
  }
}

/** A name as it can stand in any link. Its letters are escaped too if those of the old spelling were. */
export function escapedLike(old: string, name: string): string {
  const unsafe = /%[89a-f]/i.test(old) ? /[^\w.~:,@+-]/gu : /[^\w.~:,@+\xa1-\u{10ffff}-]|\s/gu
  return name
    .toWellFormed()
    .replace(unsafe, (mark) =>
      /[!'()*]/.test(mark) ? `%${mark.charCodeAt(0).toString(16).toUpperCase()}` : encodeURIComponent(mark),
    )
}
