import { countBelow } from '../locate/fold.js'

/** Where the text after `count` line endings begins, or its length if it has fewer. */
export function lineOffset(text: string, count: number): number {
  const ending = /\r\n?|\n/g
  for (let line = 0; line < count; line++) if (!ending.test(text)) return text.length
  return ending.lastIndex
}

/** RFC 5147 counts code points, and a line ending as one. Gives the offset, and how many were passed. */
export function passCharacters(text: string, count: number, from = 0): [offset: number, passed: number] {
  let [at, passed] = [from, 0]
  for (; passed < count && at < text.length; passed++) {
    at += (text.codePointAt(at) as number) > 0xffff || (text[at] === '\r' && text[at + 1] === '\n') ? 2 : 1
  }
  return [at, passed]
}

/** Gives the line of an offset, from 1. It reads the text only as far as it is asked to. */
export function lineCounter(text: string): (offset: number) => number {
  const ending = /\r\n?|\n/g
  const starts = [0]
  return (offset) => {
    while ((starts.at(-1) as number) <= offset) starts.push(ending.test(text) ? ending.lastIndex : Infinity)
    return countBelow(starts, offset + 1)
  }
}
