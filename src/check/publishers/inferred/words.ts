// A component or a template makes its ids from some text of the repository. It cannot write a word that is in none.
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { walk } from '../../workspace/walk.js'

const NO_TEXT =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|mp[34]|webm|mov|pdf|woff2?|[ot]tf|eot|zip|gz|jar|wasm|map|lockb?|snap|sum)$|[.-](lock|min)\./i
/** The words of a link's own destination prove nothing. */
const DESTINATION = /\]\([^\s)]*|^ {0,3}\[[^\]\n]+\]: *\S+|\b(?:href|to)=["'][^"'\n]*/gm
const WORD = /[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g
const NAME = /[A-Za-z]{3,}/g
/** Shorter pieces could be joined to anything. */
const SHORTEST_PIECE = 3
const LONGEST_PIECE = 60

/** Reads files only until the words that are asked for have been met. */
class Words {
  readonly #met = new Set<string>()
  readonly #unread: Entry[]

  constructor(root: Entry) {
    this.#unread = walk(root).filter(({ name }) => !NO_TEXT.test(name))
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
    const text = `${file.name} ${readSettings(file).replace(DESTINATION, ' ')}`
    for (const name of new Set(text.match(NAME)))
      for (const word of [name, ...(name.match(WORD) ?? [])]) this.#met.add(word.toLowerCase())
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

const byRoot = new WeakMap<Entry, Words>()

/** Whether each word of an id for a page is written somewhere in its repository. Only words in ASCII are judged. */
export function hasWordsOf(id: string, page: Entry): boolean {
  const words = byRoot.get(page.root) ?? new Words(page.root)
  byRoot.set(page.root, words)
  const asked = id.toLowerCase().match(/(?<!\p{L})[a-z]{4,}(?!\p{L})/gu) ?? []
  return asked.every((word) => words.has(word, page))
}
