// From a link's new address to an edit of the text in which it is written.
import { decodeHTML } from 'entities/decode'
import type { TextEdit, TextFile } from './text-file.js'

/** One character that is written as several: by an entity, or after a backslash. */
const ESCAPE = /&#?\w+;|\\u[\da-f]{4}|\\./iy
const PIECES = /(?<=[/#?])|(?=[/#?])/

function unescaped(written: string): string {
  if (written.startsWith('&')) return decodeHTML(written)
  return written.length > 2 ? String.fromCharCode(Number.parseInt(written.slice(2), 16)) : written.slice(1)
}

/** How a piece of a link is written at this place in the text, if it stands there. */
function writtenAt(text: string, start: number, piece: string): string | undefined {
  let at = start
  for (let done = 0; done < piece.length; ) {
    ESCAPE.lastIndex = at
    const [sequence = ''] = ESCAPE.exec(text) ?? []
    const meant = sequence && !piece.startsWith(sequence, done) ? unescaped(sequence) : ''
    const isEscaped = meant !== '' && piece.startsWith(meant, done)
    if (!isEscaped && text[at] !== piece[done]) return undefined
    at += isEscaped ? sequence.length : 1
    done += isEscaped ? meant.length : 1
  }
  return text.slice(start, at)
}

function piecesAt(text: string, start: number, pieces: string[]): string[] | undefined {
  let at = start
  const written: string[] = []
  for (const piece of pieces) {
    const found = writtenAt(text, at, piece)
    if (found === undefined) return undefined
    written.push(found)
    at += found.length
  }
  return written
}

/**
 * The edit that turns the link at an offset into another, or nothing if the link is not written there. The names that
 * stay keep their escapes and entities.
 */
export function linkEdit(
  file: TextFile,
  offset: number,
  href: string,
  newHref: string,
): TextEdit | undefined {
  const pieces = href.split(PIECES)
  // A place may be that of the quote before the address.
  for (const start of /["'<]/.test(file.text[offset] ?? '') ? [offset, offset + 1] : [offset]) {
    const written = piecesAt(file.text, start, pieces)
    if (!written) continue
    const next = newHref.split(PIECES)
    let same = 0
    const isSameFromEnd = (count: number): boolean => pieces.at(-1 - count) === next.at(-1 - count)
    while (same < Math.min(pieces.length - 1, next.length) && isSameFromEnd(same)) same++
    const write = (piece: string): string => written[pieces.indexOf(piece)] ?? piece
    return {
      at: start,
      before: written.slice(0, pieces.length - same).join(''),
      after: next
        .slice(0, next.length - same)
        .map(write)
        .join(''),
    }
  }
  return undefined
}
