import { isAlias, isMap, isScalar, isSeq, type Pair, type ParsedNode, Scalar } from 'yaml'
import type { Content } from '../../reader.js'
import { type DataTree, indexIn } from '../json/data-tree.js'
import { partsOf, resolveAliases } from './aliases.js'
import { parseYaml } from './parse.js'

export interface YamlTree extends DataTree<ParsedNode> {
  /** Every string that is written as a value, with the way to it. */
  strings(): Iterable<{ text: string; path(): string[] }>
}

type Member = Pair<ParsedNode, ParsedNode | null>

const isMergeKey = (key: ParsedNode): boolean => isScalar(key) && key.type === 'PLAIN' && key.source === '<<'

/** A key with nothing after it, as in `{ a }`, has the value null. */
const nodeOf = ({ key, value }: Member): ParsedNode =>
  value ??
  (Object.assign(new Scalar(null), { source: '', range: key.range.with(0, key.range[1]) }) as Scalar.Parsed)

function* walk(node: ParsedNode): Generator<ParsedNode> {
  yield node
  for (const part of partsOf(node)) yield* walk(part)
}

export function treeOf(content: Content): YamlTree {
  const text = content.text()
  const roots = parseYaml(content).flatMap(({ contents }) => contents ?? [])
  const { targets, anchored } = resolveAliases(roots, content)
  const resolved = (node: ParsedNode): ParsedNode => (isAlias(node) ? (targets.get(node) ?? node) : node)
  const indexes = new Map<ParsedNode, Map<string, ParsedNode>>()

  /** As it is written, since a link to the key `1.10` or `200` knows nothing of numbers. */
  function keyOf(member: Member): string {
    const key = resolved(member.key)
    return isScalar(key) ? key.source : sourceOf(key)
  }

  /** A mapping's own keys come before those that it merges, and of those the earlier wins. */
  function membersOf(node: ParsedNode): Map<string, ParsedNode> {
    const members = new Map<string, ParsedNode>()
    for (const member of isMap(node) ? (node.items as Member[]) : []) {
      const value = resolved(nodeOf(member))
      const merged = isMergeKey(member.key) ? (isSeq(value) ? partsOf(value).map(resolved) : [value]) : []
      if (merged.length === 0 || !merged.every(isMap)) members.set(keyOf(member), value)
      else
        for (const [key, inherited] of merged.flatMap((map) => [...membersOf(map)]))
          if (!members.has(key)) members.set(key, inherited)
    }
    return members
  }

  function childOf(node: ParsedNode, key: string): ParsedNode | undefined {
    if (isSeq(node)) {
      const item = node.items[indexIn(key)] as ParsedNode | undefined
      return item && resolved(item)
    }
    if (!indexes.has(node)) indexes.set(node, membersOf(node))
    return indexes.get(node)?.get(key)
  }

  function toValue(node: ParsedNode): unknown {
    if (isSeq(node)) return partsOf(node).map((item) => toValue(resolved(item)))
    if (isScalar(node)) return node.value
    return Object.fromEntries([...membersOf(node)].map(([key, value]) => [key, toValue(value)]))
  }

  /** Without the indentation of its first line, so that it is YAML by itself. */
  function sourceOf({ range: [start, end] }: ParsedNode): string {
    const { column } = content.lines().positionAt(start)
    const source = text.slice(start, end).trimEnd()
    return /^[[{]/.test(source)
      ? source
      : source.replace(new RegExp(`(?<=[\\r\\n]) {0,${column - 1}}`, 'g'), '')
  }

  const stringOf = (node: ParsedNode): string | undefined =>
    isScalar(node) && typeof node.value === 'string' ? node.value : undefined

  function targetOf(node: ParsedNode) {
    const [start, end] = node.range
    const { length } = text.slice(start, end).trimEnd()
    return { text: stringOf(node) ?? sourceOf(node), value: toValue(node), start, end: start + length }
  }

  function* stringsIn(node: ParsedNode, path: () => string[]): ReturnType<YamlTree['strings']> {
    const string = stringOf(node)
    if (string !== undefined) yield { text: string, path }
    const children = isSeq(node) ? partsOf(node).entries() : membersOf(node)
    for (const [key, child] of children) {
      // What an alias repeats is cited where it is written.
      if (child.range[0] >= node.range[0]) yield* stringsIn(child, () => [...path(), `${key}`])
    }
  }

  return {
    roots,
    childOf,
    membersOf,
    objects: () => roots.flatMap((root) => [...walk(root)].filter(isMap)),
    stringOf,
    offsetOf: ({ range: [start] }) => start + (/["']/.test(text.charAt(start)) ? 1 : 0),
    targetOf,
    // RFC 9512, section 1.2.1.
    names: new Map([...anchored].map(([name, node]) => [`*${name}`, node])),
    *strings() {
      for (const root of roots) yield* stringsIn(root, () => [])
    },
  }
}
