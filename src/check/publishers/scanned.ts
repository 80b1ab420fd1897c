import type { Outline } from '../../documents/formats/markdown/outline.js'
import { blank, proseOf } from '../formats/outlines.js'

const CODE_SPAN = /(\{[\w:-]+\})?(?<!`)(`{1,2})[^`\n][^\n]{0,999}?\2/g

/** A Markdown file, as a generator's own syntax is looked for in it. */
export class Scanned {
  #prose: string | undefined

  constructor(
    readonly text: string,
    readonly outline: Outline,
  ) {}

  /** The text with its blocks of code blank. */
  get prose(): string {
    this.#prose ??= proseOf(this.text, this.outline)
    return this.#prose
  }

  /** The prose with its spans of code blank too. A MyST role, such as {ref}`a`, stays. */
  get words(): string {
    return this.prose.replace(CODE_SPAN, (span, role) => (role ? span : blank(span)))
  }
}

/** The matches of a global pattern outside blocks of code. Most pages have none, and their prose is never made. */
export const matchesIn = (page: Scanned, pattern: RegExp): RegExpExecArray[] =>
  page.text.search(pattern) < 0 ? [] : [...page.prose.matchAll(pattern)]
