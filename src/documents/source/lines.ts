import { countBelow } from '../../locate/fold.js'

/** From 1. A column counts UTF-16 code units, as editors do. */
export interface Position {
  line: number
  column: number
}

export interface LineIndex {
  lineAt(offset: number): number
  positionAt(offset: number): Position
  /** Where the text after `count` line endings begins, or its length if it has fewer. */
  offsetAfter(count: number): number
}

/** It reads the text once, and only as far as it is asked to. */
export function indexLines(text: string): LineIndex {
  const ending = /\r\n?|\n/g
  let starts = new Uint32Array(256)
  let known = 1
  let isWhole = false

  function readLine(): void {
    isWhole = !ending.test(text)
    if (isWhole) return
    if (known === starts.length) {
      const grown = new Uint32Array(2 * known)
      grown.set(starts)
      starts = grown
    }
    starts[known++] = ending.lastIndex
  }

  function offsetAfter(count: number): number {
    while (!isWhole && known <= count) readLine()
    return count < known ? (starts[count] as number) : text.length
  }

  function lineAt(offset: number): number {
    while (!isWhole && ending.lastIndex <= offset) readLine()
    return countBelow(starts.subarray(0, known), offset + 1)
  }

  function positionAt(offset: number): Position {
    const line = lineAt(offset)
    return { line, column: offset - offsetAfter(line - 1) + 1 }
  }

  return { lineAt, positionAt, offsetAfter }
}

/** RFC 5147 counts code points, and a line ending as one. Gives the offset, and how many were passed. */
export function passCharacters(text: string, count: number): { offset: number; passed: number } {
  let offset = 0
  let passed = 0
  for (; passed < count && offset < text.length; passed++) {
    const isPair = (text.codePointAt(offset) as number) > 0xffff || text.startsWith('\r\n', offset)
    offset += isPair ? 2 : 1
  }
  return { offset, passed }
}
