// Edits that are made in a file's bytes, so that nothing else in it is encoded anew.
import { decodeText } from '../../documents/source/decode.js'
import { indexLines, type LineIndex, type Position } from '../../documents/source/lines.js'
import { markupOf, syntaxOf } from '../formats/page.js'

const EXCERPT_REACH = 200

export interface TextEdit {
  /** In the decoded text. */
  at: number
  /** Never empty. */
  before: string
  after: string
}

/** Every legacy encoding of the web keeps ASCII. What it cannot hold is found when the result is read back. */
function encode(text: string, encoding: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text)
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le')
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16()
  return Buffer.from(text, 'latin1')
}

export class TextFile {
  readonly text: string
  readonly encoding: string
  readonly lines: LineIndex

  constructor(
    readonly path: string,
    readonly bytes: Buffer,
  ) {
    ;({ text: this.text, encoding: this.encoding } = this.#decode(bytes))
    this.lines = indexLines(this.text)
  }

  offsetOf({ line, column }: Position): number {
    return this.lines.offsetAfter(line - 1) + column - 1
  }

  /** The line at a place, or of a long one the part around it. */
  excerptAt(place: Position): string {
    const at = this.offsetOf(place)
    const start = Math.max(this.lines.offsetAfter(place.line - 1), at - EXCERPT_REACH)
    return this.text.slice(start, Math.min(this.lines.offsetAfter(place.line), at + EXCERPT_REACH)).trim()
  }

  /** Whether this text can be written in the file's encoding. */
  canHold(text: string): boolean {
    if (this.encoding.startsWith('utf-')) return true
    return (this.encoding === 'windows-1252' ? /^[\0-\x7f\xa0-\xff]*$/ : /^[\0-\x7f]*$/).test(text)
  }

  /**
   * The bytes with the edits made, or nothing if they would not read as the edited text. The nth time that a piece
   * stands in the text is the nth time that its bytes do.
   */
  edited(edits: TextEdit[]): Buffer | undefined {
    const { text, bytes, encoding } = this
    const parts: Buffer[] = []
    let expected = ''
    let textDone = 0
    let bytesDone = 0
    for (const edit of edits.toSorted((a, b) => a.at - b.at)) {
      if (edit.at < textDone) continue
      const before = encode(edit.before, encoding)
      let start = bytes.indexOf(before, bytesDone)
      let at = text.indexOf(edit.before, textDone)
      for (; at >= 0 && at < edit.at && start >= 0; at = text.indexOf(edit.before, at + 1))
        start = bytes.indexOf(before, start + 1)
      if (start < 0 || at !== edit.at) return undefined
      parts.push(bytes.subarray(bytesDone, start), encode(edit.after, encoding))
      expected += text.slice(textDone, edit.at) + edit.after
      textDone = edit.at + edit.before.length
      bytesDone = start + before.length
    }
    const result = Buffer.concat([...parts, bytes.subarray(bytesDone)])
    return this.#decode(result).text === expected + text.slice(textDone) ? result : undefined
  }

  #decode(bytes: Buffer): { text: string; encoding: string } {
    return decodeText(bytes, { markup: markupOf(syntaxOf(this.path)) })
  }
}
