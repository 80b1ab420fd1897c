// An id that is a heading's but for its last word, or for two letters, is an old name or a slip. A template could make
// it only from a phrase that the repository has.
import { cut } from '../../../core/link.js'
import { outlineOf } from '../../../documents/formats/markdown/outline.js'
import { lettersOf, wordsOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { factOf, onceForEach } from '../../workspace/facts.js'
import { textFilesUnder, withoutDestinations } from './repository-text.js'
import { differsInOnePlace } from './slips.js'

/** Names in code, such as `a.B`, and numbered ids follow rules of their own. */
const OF_WORDS = /^[a-z][a-z\d-]*[a-z]{3}$/i
/** These keep time and memory linear. Past them, any phrase may be there. */
const MAX_SEARCHES = 200
const MAX_LETTERS = 100_000_000

/** What follows a `{` is an attribute or a template. */
const headingsIn = factOf((markdown) =>
  outlineOf(markdown).headings.map(({ text }) => wordsOf(cut(text, '{')[0]).join('-')),
)

const withoutLastWord = (name: string): string => name.replace(/-?[^-]*$/, '')

/** Reads files only until the phrase that is asked for has been met. */
class Phrases {
  readonly #read: string[] = []
  readonly #unread: Entry[]
  #letters = 0
  #searches = 0

  constructor(root: Entry) {
    this.#unread = textFilesUnder(root)
  }

  mayHave(phrase: string): boolean {
    if (++this.#searches > MAX_SEARCHES || this.#read.some((text) => text.includes(phrase))) return true
    while (this.#letters < MAX_LETTERS) {
      const file = this.#unread.pop()
      if (!file) return false
      const text = withoutDestinations(file)
        .replace(/[^a-z\d]+/gi, '')
        .toLowerCase()
      this.#read.push(text)
      this.#letters += text.length
      if (text.includes(phrase)) break
    }
    return true
  }
}

const phrasesUnder = onceForEach((root: Entry) => new Phrases(root))

export function isAlteredHeading(id: string, page: Entry): boolean {
  if (!OF_WORDS.test(id)) return false
  const [name, headings] = [id.toLowerCase(), headingsIn(page)]
  const start = withoutLastWord(name)
  const startsAlike = (heading: string) => start !== '' && [heading, withoutLastWord(heading)].includes(start)
  const isNear = headings.some((heading) => startsAlike(heading) || differsInOnePlace(name, heading))
  return isNear && !phrasesUnder(page.root).mayHave(lettersOf(id))
}
