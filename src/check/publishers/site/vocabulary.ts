// A component, a template or a plugin makes its ids and addresses from some text of the repository. It cannot write a word that is in none.
import type { Entry } from '../../workspace/entry.js'
import { onceForEach } from '../../workspace/facts.js'
import { isAlteredHeading } from './altered-headings.js'
import { textFilesUnder, withoutDestinations } from './repository-text.js'

const WORD = /[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g
const NAME = /[A-Za-z]{3,}/g
/** Names with only a sign between them, as in `client.x`. */
const JOINED = /\b[A-Za-z]{1,60}(?:[.'/:(][A-Za-z]{1,60}){1,9}/g
/** Tools that document code bring these along. */
const OF_TOOLS =
  'accessors aliases classes constructors enumerations enums functions globals interfaces members methods modules namespaces parameters properties readme returns type variables'
/** A repository with fewer words may well lack one of a page that is brought in from elsewhere. */
const ENOUGH_WORDS = 2000
/** Shorter pieces could be joined to anything. */
const SHORTEST_PIECE = 3
const LONGEST_PIECE = 60

/** Reads files only until the words that are asked for have been met. */
class Words {
  readonly #met = new Set(OF_TOOLS.split(' '))
  readonly #unread: Entry[]

  constructor(root: Entry) {
    this.#unread = textFilesUnder(root)
  }

  get size(): number {
    return this.#met.size
  }

  has(word: string, likeliest: Entry): boolean {
    if (!this.#met.has(word)) this.#read(likeliest)
    while (!this.#isJoined(word)) {
      const file = this.#unread.pop()
      if (!file) return false
      this.#read(file)
    }
    return true
  }

  #read(file: Entry): void {
    const text = withoutDestinations(file)
    for (const name of new Set(text.match(NAME)))
      for (const word of [name, ...(name.match(WORD) ?? [])]) this.#met.add(word.toLowerCase())
    for (const names of new Set(text.match(JOINED))) this.#met.add(names.replace(/\W/g, '').toLowerCase())
  }

  /** A rule that drops signs joins words, as in `clientquery` for `client.query`. */
  #isJoined(word: string): boolean {
    const ends = new Set([0])
    for (const start of ends)
      for (let end = start + SHORTEST_PIECE; end <= Math.min(word.length, start + LONGEST_PIECE); end++)
        if (this.#met.has(word.slice(start, end))) ends.add(end)
    return ends.has(word.length)
  }
}

const wordsUnder = onceForEach((root: Entry) => new Words(root))

/** The first word of a text that is written nowhere in a page's repository. Only words in ASCII are judged. */
function strangeWordIn(text: string, page: Entry): string | undefined {
  const words = wordsUnder(page.root)
  const asked = text.toLowerCase().match(/(?<![\p{L}\d%])[a-z]{4,}(?![\p{L}\d])/gu) ?? []
  return asked.find((word) => !words.has(word, page))
}

/** Whether a build could make an id for a page from the text of its repository. One of a known shape may join phrases. */
export const couldBeSpelled = (id: string, page: Entry, hasKnownShape = false): boolean =>
  strangeWordIn(id, page) === undefined && (hasKnownShape || !isAlteredHeading(id, page))

/** The word by which a link to a page that a build writes must be wrong, if there is one. */
export function slipIn(name: string, from: Entry): string | undefined {
  const word = strangeWordIn(name, from)
  return wordsUnder(from.root).size >= ENOUGH_WORDS ? word : undefined
}
