import type { Outline } from '../../documents/formats/markdown/outline.js'
import { blank, proseOf } from '../formats/outlines.js'

const CODE_SPAN = /(\{[\w:-]+\})?(?<!`)(`{1,2})[^`\n][^\n]{0,999}?\2/g

const LONGEST_STUB = 500

/** A Markdown file, as a generator's own syntax is looked for in it. */
export class Scanned {
  #prose: string | undefined
  #words: string | undefined

  constructor(
    readonly text: string,
    readonly outline: Outline,
  ) {}

  /** The text with its blocks of code blank. */
  get prose(): string {
    this.#prose ??= proseOf(this.text, this.outline)
    return this.#prose
  }

  /** Whether it has next to nothing of its own, so that a layout or a script is likely to write the page. */
  get isStub(): boolean {
    const { headings, frontMatter = '' } = this.outline
    return headings.length === 0 && this.text.length - frontMatter.length < LONGEST_STUB
  }

  /** The prose with its spans of code blank too. A MyST role, such as {ref}`a`, stays. */
  get words(): string {
    this.#words ??= this.prose.replace(CODE_SPAN, (span, role) => (role ? span : blank(span)))
    return this.#words
  }
}

/** The matches of a global pattern outside blocks of code. Most pages have none, and their prose is never made. */
export const matchesIn = (page: Scanned, pattern: RegExp): RegExpExecArray[] =>
  page.text.search(pattern) < 0 ? [] : [...page.prose.matchAll(pattern)]
