import { MAX_LINK_LENGTH } from '../../base/limit.js'
import { evidentEncoding } from '../../documents/source/decode.js'

export interface Batch {
  /** The number of the first line, from 1. */
  first: number
  /** `null` for a line past the limit. Blank lines are still there, so that the numbers hold. */
  lines: (string | null)[]
}

/** A line of an 8-bit file, read so far as one character a byte: UTF-8, or Windows-1252 if it cannot be that. */
function decodeLine(line: string): string {
  if (!/[\x80-\xff]/.test(line)) return line
  const bytes = Buffer.from(line, 'latin1')
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return new TextDecoder('windows-1252').decode(bytes, { stream: true })
  }
}

/** Spreadsheets put a link that holds a comma in quotes. */
function tidy(line: string): string {
  const text = line.trim()
  return text.length > 1 && text[0] === '"' && text.endsWith('"')
    ? text.slice(1, -1).replaceAll('""', '"').trim()
    : text
}

async function* textOf(input: AsyncIterable<Uint8Array>): AsyncGenerator<[text: string, isDecoded: boolean]> {
  let head: Buffer | undefined = Buffer.alloc(0)
  let decoder: InstanceType<typeof TextDecoder> | undefined
  for await (const chunk of input) {
    const bytes: Buffer = head ? Buffer.concat([head, chunk]) : (chunk as Buffer)
    if (head) {
      // The encoding shows in the first four bytes.
      head = bytes.length < 4 ? bytes : undefined
      if (head) continue
      const encoding = evidentEncoding(bytes)
      if (encoding?.startsWith('utf-16')) decoder = new TextDecoder(encoding)
    }
    yield decoder ? [decoder.decode(bytes, { stream: true }), true] : [bytes.toString('latin1'), false]
  }
  const encoding = head && evidentEncoding(head)
  if (head) yield encoding ? [new TextDecoder(encoding).decode(head), true] : [head.toString('latin1'), false]
}

/** The lines of a list, a batch for each chunk read, in constant memory. */
export async function* readBatches(input: AsyncIterable<Uint8Array>): AsyncGenerator<Batch> {
  let first = 1
  let unfinished: string | null = ''
  let afterReturn = false
  let finish = tidy
  const finished = (line: string | null): string | null =>
    line === null || line.length > MAX_LINK_LENGTH ? null : finish(line)

  for await (const [text, isDecoded] of textOf(input)) {
    finish = isDecoded ? tidy : (line) => tidy(decodeLine(line))
    const lines: (string | null)[] = (afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/)
    if (text) afterReturn = text.endsWith('\r')
    lines[0] = unfinished === null ? null : unfinished + lines[0]
    unfinished = lines.pop() ?? null
    if ((unfinished?.length ?? 0) > MAX_LINK_LENGTH) unfinished = null
    if (lines.length) yield { first, lines: lines.map(finished) }
    first += lines.length
  }
  if (unfinished !== '') yield { first, lines: [finished(unfinished)] }
}
