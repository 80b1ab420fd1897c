import { isAscii } from 'node:buffer'

/** Most blocks of this many bytes are ASCII, and need no counting. */
const BLOCK = 2048
/** What a byte of UTF-8 adds to a text's length: nothing if it goes on a character, and 2 if it starts a pair. */
const UNITS = new Uint8Array(256).fill(1).fill(0, 0x80, 0xc0).fill(2, 0xf0)

/** The line and column of offsets that come in order, at a fraction of the cost of an index of all lines. */
export class LineCursor {
  line = 1
  #lineEnd = -1
  /** How far the line's characters have been counted, and the column there. */
  #counted = 0
  #column = 1
  #blockEnd = 0
  #isAscii = false
  readonly #bytes: Buffer
  readonly #byteText: string

  constructor(bytes: Buffer, byteText: string) {
    this.#bytes = bytes
    // A lone CR ends a line too.
    this.#byteText = byteText.includes('\r') ? byteText.replace(/\r(?!\n)/g, '\n') : byteText
    this.#startLine()
  }

  /** Moves to an offset, and gives its column. */
  columnAt(offset: number): number {
    while (this.#lineEnd < offset) {
      this.line++
      this.#startLine()
    }
    while (this.#counted < offset) this.#countTowards(offset)
    return this.#column
  }

  #countTowards(offset: number): void {
    const [bytes, start] = [this.#bytes, this.#counted]
    if (start >= this.#blockEnd) {
      this.#blockEnd = start + BLOCK
      this.#isAscii = isAscii(bytes.subarray(start, this.#blockEnd))
    }
    const end = Math.min(offset, this.#blockEnd)
    let units = this.#isAscii ? end - start : 0
    if (!this.#isAscii) for (let at = start; at < end; at++) units += UNITS[bytes[at] as number] as number
    this.#column += units
    this.#counted = end
  }

  #startLine(): void {
    this.#counted = this.#lineEnd + 1
    this.#column = 1
    const end = this.#byteText.indexOf('\n', this.#counted)
    this.#lineEnd = end < 0 ? this.#byteText.length : end
  }
}
