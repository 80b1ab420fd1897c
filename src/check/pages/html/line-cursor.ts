/** The line and column of offsets that come in order, at a fraction of the cost of an index of all lines. */
export class LineCursor {
  line = 1
  #lineStart = 0
  #lineEnd = -1
  readonly #text: string

  constructor(text: string) {
    // A lone CR ends a line too.
    this.#text = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text
    this.#findLineEnd()
  }

  /** Moves to an offset, and gives its column. */
  columnAt(offset: number): number {
    while (this.#lineEnd < offset) {
      this.line++
      this.#findLineEnd()
    }
    return offset - this.#lineStart + 1
  }

  #findLineEnd(): void {
    this.#lineStart = this.#lineEnd + 1
    const end = this.#text.indexOf('\n', this.#lineStart)
    this.#lineEnd = end < 0 ? this.#text.length : end
  }
}
