import { Failure } from '../failure.js'
import { openByteStream } from '../io/byte-text.js'
import { openInput } from '../io/files.js'
import { print, warn } from '../io/terminal.js'
import type { LinkBatch, Operation } from './batch.js'
import type { ListFlags } from './flags.js'
import { runInOrder } from './in-order.js'
import { readBatches } from './line-reader.js'

export interface ListReport {
  links: number
  /** The first blank line that was left out and has a link after it. */
  droppedLine: number | undefined
}

/** Runs an operation on the links given, or on a list as it streams in, and prints a line for each. */
export async function runList(operation: Operation, given: string[], flags: ListFlags): Promise<ListReport> {
  if (given.length && flags.input !== undefined) throw new Failure('Give links or --input, not both')
  if (given.some((link) => !link.trim())) throw new Failure('A link is empty')
  const isTyped = !given.length && flags.input === undefined && process.stdin.isTTY
  if (isTyped) warn('Reading links from the terminal, one a line; Ctrl-D ends')
  const batches = given.length
    ? [{ links: given, lines: given.map((_, index) => index + 1) }]
    : readBatches(await openByteStream(await openInput(flags.input), flags.encoding), operation)
  return printList(operation, batches, { ...flags, isTyped })
}

export async function printList(
  operation: Operation,
  batches: AsyncIterable<LinkBatch> | Iterable<LinkBatch>,
  { jobs, keepBlank = false, isTyped }: ListFlags & { isTyped?: boolean },
): Promise<ListReport> {
  let firstBlank: number | undefined
  let droppedLine: number | undefined
  const isPrinted = ({ links, lines }: LinkBatch, index: number): boolean => {
    const isKept = links[index] !== '' || keepBlank
    if (isKept) droppedLine = firstBlank
    else firstBlank ??= lines[index]
    return isKept
  }
  const emit = async (outputs: string[], batch: LinkBatch): Promise<void> => {
    const printed = outputs.filter((_, index) => isPrinted(batch, index))
    if (printed.length) await print(printed.join('\n'))
  }
  const { links } = await runInOrder(operation, { batches, jobs, isTyped, emit })
  return { links, droppedLine }
}

/** For commands whose success must not be had by giving them nothing. */
export function requireLinks({ links }: { links: number }): void {
  if (links === 0) throw new Failure('No link was given: the input is empty')
}
