import { countBelow } from '../../../locate/fold.js'

/** Turns an offset in a derived text into one in the source. */
export type ToSource = (offset: number) => number

/** Where the runs of a derived text come from. Within a run, both texts advance together. */
export class SourceMap {
  readonly #starts: number[] = []
  readonly #origins: number[] = []

  add(start: number, origin: number): void {
    this.#starts.push(start)
    this.#origins.push(origin)
  }

  readonly toSource: ToSource = (offset) => {
    const run = Math.max(0, countBelow(this.#starts, offset + 1) - 1)
    return (this.#origins[run] ?? 0) + offset - (this.#starts[run] ?? 0)
  }
}

/** In nodes. A parser keeps up to five numbers for each line, and each line of code is a piece of text. */
export const LINE_COST = 1 / 2

/** Where each line starts, and then the length of the text. A BOM is in no line. */
export function lineStartsOf(source: string): number[] {
  const starts = [source[0] === '\ufeff' ? 1 : 0]
  if (source.includes('\r'))
    for (const ending = /\r\n?|\n/g; ending.test(source); ) starts.push(ending.lastIndex)
  else for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) starts.push(at + 1)
  starts.push(source.length)
  return starts
}

/** Each line of a block's content is the end of a source line: markers and indents come off the front. */
export function mapBlock(content: string, source: string, lineStarts: number[], firstLine: number): ToSource {
  const map = new SourceMap()
  let start = 0
  for (const [index, line] of content.split('\n').entries()) {
    const text = line.trimStart()
    const lineEnd = lineStarts[firstLine + index + 1] ?? source.length
    const origin = source.lastIndexOf(text, lineEnd - Math.max(1, text.length))
    map.add(start, origin - (line.length - text.length))
    start += line.length + 1
  }
  return map.toSource
}

/** A table cell's content is the next such text after `from`, but that each `|` in it was `\|`. */
export function mapCell(content: string, source: string, from: number): ToSource {
  const map = new SourceMap()
  let origin = source.indexOf(content.replaceAll('|', '\\|'), from)
  let start = 0
  for (const part of content.split('|')) {
    map.add(start, origin)
    start += part.length + 1
    origin += part.length + 2
  }
  return map.toSource
}
