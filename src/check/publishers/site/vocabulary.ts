// A component makes its ids of words that are written somewhere: in the page, in its code, or in the data that it reads.
import type { Entry } from '../../workspace/entry.js'
import { isGitIgnored } from '../../workspace/git-ignored.js'
import { readSettings } from '../../workspace/read.js'
import { wordsOf } from './plugins.js'

const TEXT =
  /\.(mdx?|[cm]?[jt]sx?|vue|astro|svelte|json5?|jsonc|ya?ml|toml|csv|html|txt|rs|go|py|java|kt|cs|[ch]|cpp|rb|php)$/
const LOCK_FILE = /[-.]lock\b/
/** The fragment of a link is no sign that its words exist. */
const FRAGMENT = /(?<!\{)#[^\s#"')]+/g
/** Past this many characters, every word is taken to be there. */
const MAX_LENGTH = 64_000_000
const SHORTEST_PIECE = 3
const LONGEST_WORD = 100

/** The files of a repository, those near a folder first. */
function* filesAround(start: Entry): Generator<Entry> {
  const seen = new Set<Entry>()
  for (const top of [start, ...start.ancestors]) {
    const entries = [top]
    for (const entry of entries) {
      if (seen.has(entry) || entry.isLink || /^(\.git|node_modules)$/.test(entry.name)) continue
      seen.add(entry)
      if (entry.kind === 'folder' && !isGitIgnored(entry))
        for (const child of entry.children.values()) entries.push(child)
      else if (TEXT.test(entry.name) && !LOCK_FILE.test(entry.name)) yield entry
    }
  }
}

/** The words of a repository. Its files are read only until the words that are asked for have been met. */
export class Vocabulary {
  readonly #words = new Set<string>()
  readonly #unread: Iterator<Entry>
  #length = 0

  constructor(project: Entry) {
    this.#unread = filesAround(project)
  }

  /** Whether an id could be put together from them. Numbers, and letters of other scripts, come from anywhere. */
  couldSpell(id: string): boolean {
    const words = wordsOf(id).flatMap((word) => word.match(/[a-z]{3,}/g) ?? [])
    return words.every((word) => {
      while (!this.#has(word)) if (!this.#readOn()) return false
      return true
    })
  }

  /** An id runs words together where it drops what stands between them, as `run(task)` gives `runtask`. */
  #has(word: string): boolean {
    if (this.#words.has(word) || word.length > LONGEST_WORD || this.#length > MAX_LENGTH) return true
    const ends = [0]
    for (let end = 1; end <= word.length; end++) {
      const isPiece = (start: number) =>
        end - start >= SHORTEST_PIECE && this.#words.has(word.slice(start, end))
      if (ends.some(isPiece)) ends.push(end)
    }
    return ends.at(-1) === word.length
  }

  #readOn(): boolean {
    const { done, value: file } = this.#unread.next()
    if (done) return false
    const text = readSettings(file)
    this.#length += text.length
    const chunks = (/\.mdx?$/.test(file.name) ? text.replace(FRAGMENT, '') : text).match(/[\w.'(-]{3,200}/g)
    for (const chunk of new Set(chunks)) {
      const words = chunk.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []
      for (const word of [...words, ...(chunk.match(/[a-z]+/gi) ?? []), words.join('')])
        this.#words.add(word.toLowerCase())
    }
    return true
  }
}
