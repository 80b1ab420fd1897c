// Text that can be signed, but may not be what its writer meant. A signature would make the mistake last.
import { BEYOND_ASCII, type ByteStream } from '../io/byte-text.js'
import { warn } from '../io/terminal.js'

const MOST_LINES_NAMED = 5
const TOTALS =
  /^(?:(?:grand|sub)[ -]?)?(?:totals?|totale|totaal|totalt|sum|suma|summa|somme|summe|gesamt(?:summe|ergebnis)?|total g[eé]n[eé]ral|razem|итого|всего|合計|合计|总计|総計|합계)\s*[:：]?$/i

export interface Doubts {
  /** Takes byte text that goes into a link. */
  ofText(byteText: string, line: number): void
  /** Takes the first cell of a row that holds anything, as byte text. */
  ofLabel(byteText: string, line: number): void
}

/** Warns of the first few lines for each cause. */
export function watchForDoubts({ toText, guessFor }: ByteStream): Doubts {
  const counts = new Map<string, number>()
  const doubt = (line: number, message: string): void => {
    const count = (counts.get(message) ?? 0) + 1
    counts.set(message, count)
    if (count < MOST_LINES_NAMED) warn(`line ${line}: ${message}`)
    else if (count === MOST_LINES_NAMED) warn(`line ${line}: ${message}. Later lines like it are not named`)
  }
  return {
    ofText(byteText, line) {
      if (!BEYOND_ASCII.test(byteText)) return
      const guess = guessFor(byteText)
      if (guess)
        doubt(line, `This is not UTF-8, and was read as ${guess}; give --encoding to confirm or correct that`)
      else if (toText(byteText).includes('\ufffd'))
        doubt(line, 'The link holds U+FFFD, where a character was lost')
    },
    ofLabel(byteText, line) {
      if (TOTALS.test(toText(byteText).trim()))
        doubt(line, 'This looks like a row of totals, and it got a link too')
    },
  }
}
