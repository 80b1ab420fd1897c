import { isAscii } from 'node:buffer'

const HIGH_BITS = 0x80808080
/** What a byte of UTF-8 adds to a text's length: nothing if it goes on a character, and 2 if it starts a pair. */
const UNITS = new Uint8Array(256).fill(1).fill(0, 0x80, 0xc0).fill(2, 0xf0)

/** How many UTF-16 code units some bytes make. It passes over ASCII eight bytes at a time. */
function unitsIn(bytes: DataView, start: number, end: number): number {
  let units = 0
  for (let at = start; at < end; ) {
    const isPlain =
      at + 8 <= end && ((bytes.getInt32(at, true) | bytes.getInt32(at + 4, true)) & HIGH_BITS) === 0
    units += isPlain ? 8 : (UNITS[bytes.getUint8(at)] as number)
    at += isPlain ? 8 : 1
  }
  return units
}

/** The line and column of offsets that come in order, at a fraction of the cost of an index of all lines. */
export class LineCursor {
  line = 1
  #lineEnd = -1
  /** How far the line's characters have been counted, and the column there. */
  #counted = 0
  #column = 1
  /** None if all are ASCII, and need no counting. */
  readonly #bytes: DataView | undefined
  readonly #byteText: string

  constructor(bytes: Buffer, byteText: string) {
    this.#bytes = isAscii(bytes) ? undefined : new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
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
    if (offset > this.#counted) {
      this.#column += this.#bytes ? unitsIn(this.#bytes, this.#counted, offset) : offset - this.#counted
      this.#counted = offset
    }
    return this.#column
  }

  #startLine(): void {
    this.#counted = this.#lineEnd + 1
    this.#column = 1
    const end = this.#byteText.indexOf('\n', this.#counted)
    this.#lineEnd = end < 0 ? this.#byteText.length : end
  }
}
