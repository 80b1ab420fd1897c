import { type Alias, isAlias, isCollection, isPair, isScalar, type ParsedNode } from 'yaml'
import { HpurlError } from '../../../base/error.js'
import { badDocument, COST, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'

export interface Aliases {
  /** The node that each alias stands for. */
  targets: Map<Alias, ParsedNode>
  /** The first node with each anchor. */
  anchored: Map<string, ParsedNode>
}

/** The keys and values of a collection, in the order of the source. */
export const partsOf = (node: ParsedNode): ParsedNode[] =>
  isCollection(node)
    ? (node.items
        .flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]))
        .filter(Boolean) as ParsedNode[])
    : []

/** Resolves every alias in one pass, and refuses those that would repeat more than fits into memory. */
export function resolveAliases(roots: ParsedNode[], content: Content): Aliases {
  const aliases: Aliases = { targets: new Map(), anchored: new Map() }
  const spend = nodeMeter(content.options, 'With its aliases expanded, the document')
  const latest = new Map<string, { node: ParsedNode; size?: number }>()

  function sizeOfAlias(alias: Alias.Parsed): number {
    const place = (): string => `The alias *${alias.source} at line ${content.lines().lineAt(alias.range[0])}`
    const { node, size } = latest.get(alias.source) ?? badDocument(`${place()} has no anchor before it`)
    if (size === undefined) throw new HpurlError('TOO_LARGE', `${place()} holds itself, and so has no end`)
    aliases.targets.set(alias, node)
    spend(size)
    return size
  }

  function sizeOf(node: ParsedNode): number {
    if (isAlias(node)) return sizeOfAlias(node)
    const anchor: { node: ParsedNode; size?: number } = { node }
    if (node.anchor) {
      latest.set(node.anchor, anchor)
      if (!aliases.anchored.has(node.anchor)) aliases.anchored.set(node.anchor, node)
    }
    let size = COST.selectedValue + (isScalar(node) ? node.source.length * COST.character : 0)
    for (const part of partsOf(node)) size += sizeOf(part)
    anchor.size = size
    return size
  }

  for (const root of roots) {
    latest.clear()
    sizeOf(root)
  }
  return aliases
}
