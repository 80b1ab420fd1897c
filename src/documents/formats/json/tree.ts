import { COST, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'
import { type DataTree, indexIn } from './data-tree.js'
import { endOfString, scanJson } from './scan.js'

/** A container with more values than this keeps its index of them. */
const WORTH_KEEPING = 64

/** A value is its number in the order of the source. */
export interface JsonTree extends DataTree<number> {
  /** Every value but those that a later equal key hides, since no pointer leads there. */
  reachable(): Iterable<number>
  isContainer(value: number): boolean
  /** A string's content, or another value's source, which keeps digits that JavaScript would round. */
  textOf(value: number): string
  pathTo(value: number): string[]
  /** The smallest value that holds a span of the source. A member's key counts as a part of it. */
  valueAround(start: number, end: number): number
}

export function treeOf(content: Content): JsonTree {
  const text = content.text()
  const places = scanJson(content)
  const startOf = (value: number): number => places.starts[value] as number
  const endOf = (value: number): number => places.ends[value] as number
  const after = (value: number): number => places.after[value] as number
  const isObject = (value: number): boolean => text[startOf(value)] === '{'
  const isString = (value: number): boolean => text[startOf(value)] === '"'
  const indexes = new Map<number, Map<string, number> | Uint32Array>()

  function stringAt(start: number, end: number): string {
    const inner = text.slice(start + 1, end - 1)
    return inner.includes('\\') ? JSON.parse(text.slice(start, end)) : inner
  }

  function keyOf(member: number): string {
    const start = places.keys[member] as number
    return stringAt(start, endOfString(text, start))
  }

  const textOf = (value: number): string =>
    isString(value) ? stringAt(startOf(value), endOf(value)) : text.slice(startOf(value), endOf(value))

  function childrenOf(parent: number): number[] {
    const children: number[] = []
    for (let child = parent + 1; child < after(parent); child = after(child)) children.push(child)
    return children
  }

  function membersOf(value: number): Map<string, number> {
    const children = isObject(value) ? childrenOf(value) : []
    if (children.length > WORTH_KEEPING)
      nodeMeter(content.options, 'An object')(children.length * COST.selectedValue)
    const members = new Map<string, number>()
    for (const child of children) members.set(keyOf(child), child)
    return members
  }

  function childOf(parent: number, key: string): number | undefined {
    const index =
      indexes.get(parent) ?? (isObject(parent) ? membersOf(parent) : Uint32Array.from(childrenOf(parent)))
    if (after(parent) - parent > WORTH_KEEPING) indexes.set(parent, index)
    return index instanceof Map ? index.get(key) : index[indexIn(key)]
  }

  function* reachable(): Generator<number> {
    const isHidden = new Uint8Array(places.count)
    for (let value = 0; value < places.count; value = isHidden[value] ? after(value) : value + 1) {
      if (isHidden[value]) continue
      yield value
      if (!isObject(value)) continue
      for (const child of childrenOf(value)) isHidden[child] = 1
      for (const child of membersOf(value).values()) isHidden[child] = 0
    }
  }

  function* objects(): Generator<number> {
    for (const value of reachable()) if (isObject(value)) yield value
  }

  function pathTo(value: number): string[] {
    const path: string[] = []
    for (let parent = 0; parent !== value; ) {
      const children = childrenOf(parent)
      const index = children.findIndex((child) => after(child) > value)
      const child = children[index] as number
      path.push(isObject(parent) ? keyOf(child) : `${index}`)
      parent = child
    }
    return path
  }

  function valueAround(start: number, end: number): number {
    let around = 0
    for (let value = 1; value < after(around); ) {
      if ((places.keys[value] || startOf(value)) > start) break
      if (endOf(value) >= end) around = value++
      else value = after(value)
    }
    return around
  }

  function targetOf(value: number) {
    nodeMeter(content.options, 'The selection')((after(value) - value) * COST.selectedValue)
    const [start, end] = [startOf(value), endOf(value)]
    return { text: textOf(value), value: JSON.parse(text.slice(start, end)), start, end }
  }

  return {
    roots: [0],
    childOf,
    membersOf,
    objects,
    stringOf: (value) => (isString(value) ? textOf(value) : undefined),
    offsetOf: (value) => startOf(value) + (isString(value) ? 1 : 0),
    targetOf,
    reachable,
    isContainer: (value) => '[{'.includes(text.charAt(startOf(value))),
    textOf,
    pathTo,
    valueAround,
  }
}
