import { MAX_LINK_LENGTH } from '../../base/limit.js'
import type { ByteStream } from '../io/byte-text.js'
import type { LineFault, LinkBatch, Operation } from './batch.js'
import { watchForDoubts } from './doubts.js'

const TOO_LONG: LineFault = { code: 'TOO_LARGE', message: 'The line is over 2 MiB' }
const SEVERAL_CELLS: LineFault = {
  code: 'UNSUPPORTED_LINK',
  message: 'The line holds several cells; to sign or verify a table, use --csv FILE --from COLUMN',
}

const QUOTED_CELL_FIRST_OR_LAST = /^(?:"[^"]*"[,;]|[^"]*[,;]"[^"]*"$)/
const CELL_BEFORE_LINK = /^[^:/?#]*[,;]"?https?:\/\//
const BETWEEN_QUOTED_CELLS = /"[,;\t]"/

/** A bare comma after the link's start may be its own, so it does not count. */
const hasSeveralCells = (text: string): boolean =>
  text.includes('\t') ||
  (text.includes('"') && QUOTED_CELL_FIRST_OR_LAST.test(text)) ||
  CELL_BEFORE_LINK.test(text)

function linkIn(line: string, refusesCells: boolean): string | LineFault {
  const text = line.trim()
  // Spreadsheets put a link that holds a comma in quotes.
  if (text.length > 1 && text.startsWith('"') && text.endsWith('"')) {
    const inner = text.slice(1, -1)
    if (!BETWEEN_QUOTED_CELLS.test(inner.replaceAll('""', ''))) return inner.replaceAll('""', '"').trim()
  }
  return refusesCells && hasSeveralCells(text) ? SEVERAL_CELLS : text
}

/** The lines of each chunk, as byte text. A line past the limit is `null`, and is not kept. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<(string | null)[]> {
  let unfinished: string | null = ''
  let isAfterReturn = false
  for await (const chunk of chunks) {
    const text = chunk.toString('latin1')
    const lines: (string | null)[] = (isAfterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/)
    if (text) isAfterReturn = text.endsWith('\r')
    lines[0] = unfinished === null ? null : unfinished + lines[0]
    unfinished = lines.pop() ?? null
    if ((unfinished?.length ?? 0) > MAX_LINK_LENGTH) unfinished = null
    if (lines.length) yield lines
  }
  if (unfinished !== '') yield [unfinished]
}

/** The links of a list, a batch for each chunk read, in constant memory. */
export async function* readBatches(stream: ByteStream, operation: Operation): AsyncGenerator<LinkBatch> {
  const doubts = operation.warnsOfDoubts ? watchForDoubts(stream) : undefined
  let count = 0
  for await (const lines of linesOf(stream.chunks)) {
    const batch: LinkBatch = { links: [], lines: [] }
    for (const line of lines) {
      batch.lines.push(++count)
      const isTooLong = line === null || line.length > MAX_LINK_LENGTH
      if (!isTooLong) doubts?.ofText(line, count)
      batch.links.push(isTooLong ? TOO_LONG : linkIn(stream.toText(line), !operation.takesAnyLine))
    }
    yield batch
  }
}
