import { HpurlError } from '../base/error.js'
import { limitOf } from '../base/limit.js'
import type { DocumentOptions } from './types.js'

export const MIB = 1024 * 1024
export const MAX_BYTES = 256 * MIB
export const MAX_MARKUP_BYTES = 32 * MIB
const MAX_DEPTH = 1000
/** A node takes up to 250 bytes, so this many fit into a heap of 1 GB with room to work on them. */
const MAX_NODES = 2_500_000

/** How many nodes each thing counts for, by the memory that it was measured to take. */
export const COST = {
  xmlElement: 4,
  htmlElement: 2,
  attribute: 1,
  text: 1,
  yamlToken: 1,
  yamlSeparator: 2,
  yamlOpener: 5,
  target: 1,
  link: 2,
  selectedValue: 1 / 2,
  selectedField: 1 / 4,
  character: 1 / 8,
  indexedValue: 1 / 10,
}

function tooLarge(problem: string, option: string, flag: string): never {
  throw new HpurlError('TOO_LARGE', `${problem}; raise ${option} (${flag}) if you expect that`)
}

export const maxBytesOf = (options: DocumentOptions, usual = MAX_BYTES): number =>
  limitOf('maxBytes', options.maxBytes, usual)

const maxNodesOf = (options: DocumentOptions): number => limitOf('maxNodes', options.maxNodes, MAX_NODES)

export function checkSize(what: string, size: number, maxBytes: number): void {
  if (size <= maxBytes) return
  const limit = maxBytes % MIB || !maxBytes ? `${maxBytes} bytes` : `${maxBytes / MIB} MiB`
  tooLarge(`${what} is over ${limit}`, 'maxBytes', '--max-bytes')
}

export function checkDepth(depth: number, options: DocumentOptions): void {
  const maxDepth = limitOf('maxDepth', options.maxDepth, MAX_DEPTH)
  if (depth > maxDepth) tooLarge(`Elements are nested over ${maxDepth} deep`, 'maxDepth', '--max-depth')
}

export type NodeMeter = (nodes: number) => void

/** Adds up the nodes that are held at one time, and throws when they are too many. */
export function nodeMeter(options: DocumentOptions, what = 'The document'): NodeMeter {
  const maxNodes = maxNodesOf(options)
  let total = 0
  return (nodes) => {
    total += nodes
    if (total > maxNodes) tooLarge(`${what} has over ${maxNodes} nodes`, 'maxNodes', '--max-nodes')
  }
}

/** Overlapping targets could make a selection far larger than its document. */
export function selectionMeter(options: DocumentOptions): (text: string) => string {
  const maxBytes = maxBytesOf(options)
  let size = 0
  return (text) => {
    size += text.length
    checkSize('The selection', size, maxBytes)
    return text
  }
}

export function badDocument(problem: string): never {
  throw new HpurlError('BAD_DOCUMENT', problem)
}
