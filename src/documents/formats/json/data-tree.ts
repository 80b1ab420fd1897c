// JSON Pointers and JSON Schema's references, for JSON and for YAML.
import { formatId } from '../../../fragments/conventions/id.js'
import { formatJsonPointer, parseJsonPointer } from '../../../fragments/conventions/json-pointer.js'
import type { Fragment } from '../../../fragments/identify.js'
import { IN_SOURCE, PASSAGES } from '../../../fragments/media-type.js'
import type { Kind, Reading } from '../../../fragments/registry.js'
import { COST, nodeMeter } from '../../limits.js'
import { once } from '../../once.js'
import { type Content, found, missing, type Reader } from '../../reader.js'
import type { Anchor, DocumentLink, Outcome, Target } from '../../types.js'

export interface DataTree<Node> {
  /** A YAML stream may hold several documents. */
  roots: Node[]
  /** A member, or an item by its index. */
  childOf(node: Node, key: string): Node | undefined
  /** The members of an object. Of two equal keys the later wins, as in `JSON.parse`. */
  membersOf(node: Node): Map<string, Node>
  objects(): Iterable<Node>
  stringOf(node: Node): string | undefined
  /** Where a value starts in the source; for a string, inside its quotes. */
  offsetOf(node: Node): number
  targetOf(node: Node): Omit<Target, 'kind' | 'line'> & { start: number }
  /** Names that the syntax itself gives to values. */
  names?: Map<string, Node>
}

const ANCHOR_KEYS = ['$anchor', '$dynamicAnchor']
/** Before 2019, a schema named an anchor as `"$id": "#name"`, and before that with `id`. */
const ID_KEYS = ['$id', 'id']
/** JSON Schema's anchors, and YAML's own. */
const NAME = /^([\w.:-]+|\*\S+)$/
const REFERENCE_KEYS = ['$ref', '$dynamicRef', '$recursiveRef', 'operationRef']

export const pointerTo = (path: string[]): string => formatJsonPointer({ kind: 'json-pointer', path })

/** RFC 6901, section 4: an index has no sign and no leading zero. */
export const indexIn = (key: string): number => (/^(0|[1-9]\d*)$/.test(key) ? Number(key) : -1)

/** Follows a path as far as it goes. */
function descend<Node>(tree: DataTree<Node>, root: Node, path: string[]): { node: Node; depth: number } {
  let node = root
  for (const [depth, key] of path.entries()) {
    const child = tree.childOf(node, key)
    if (child === undefined) return { node, depth }
    node = child
  }
  return { node, depth: path.length }
}

interface References<Node> {
  named: Map<string, Node>
  /** The strings that are links. */
  links: Set<Node>
}

/** OpenAPI's discriminator maps a value to a schema's name, or to a link. */
function mappedLinks<Node>(tree: DataTree<Node>, discriminator: Node | undefined): Node[] {
  const mapping = discriminator === undefined ? undefined : tree.childOf(discriminator, 'mapping')
  if (mapping === undefined) return []
  return [...tree.membersOf(mapping).values()].filter((node) => /[#/]/.test(tree.stringOf(node) ?? ''))
}

function referencesIn<Node>(tree: DataTree<Node>, { options }: Content): References<Node> {
  const { named, links }: References<Node> = { named: new Map(tree.names), links: new Set() }
  const spend = nodeMeter(options)
  for (const object of tree.objects()) {
    const members = tree.membersOf(object)
    for (const [key, node] of members) {
      if (REFERENCE_KEYS.includes(key) && tree.stringOf(node) !== undefined) {
        spend(COST.target)
        links.add(node)
      }
      const name = ANCHOR_KEYS.includes(key)
        ? tree.stringOf(node)
        : ID_KEYS.includes(key) && /#([a-z_][\w.:-]*)$/i.exec(tree.stringOf(node) ?? '')?.[1]
      if (name && !named.has(name)) {
        spend(COST.target)
        named.set(name, object)
      }
    }
    for (const node of mappedLinks(tree, members.get('discriminator'))) links.add(node)
  }
  return { named, links }
}

export function readData<Node>(content: Content, tree: () => DataTree<Node>): Reader {
  const references = once(() => referencesIn(tree(), content))
  const inOrder = (a: Node, b: Node): number => tree().offsetOf(a) - tree().offsetOf(b)

  function outcomeAt(kind: Kind, node: Node): Outcome {
    const target = tree().targetOf(node)
    return found([{ kind, ...target, line: content.lines().lineAt(target.start) }])
  }

  function followPointer(path: string[]): Outcome {
    const attempts = tree().roots.map((root) => descend(tree(), root, path))
    const [best] = attempts.sort((a, b) => b.depth - a.depth)
    if (!best) return missing('The document is empty')
    return best.depth === path.length
      ? outcomeAt('json-pointer', best.node)
      : missing(
          `There is no "${path[best.depth]}" in ${pointerTo(path.slice(0, best.depth)) || 'the document'}`,
        )
  }

  function follow(readings: Reading[], { visible, prefix }: Fragment): Outcome | undefined {
    const pointer = readings.find((reading) => reading.kind === 'json-pointer')
    if (pointer) {
      // A `$ref` knows nothing of parameters, so a key with a `?` in it comes first.
      const whole = visible !== prefix && parseJsonPointer(visible)
      const outcome = whole && followPointer(whole.path)
      return outcome && outcome.status === 'found' ? outcome : followPointer(pointer.path)
    }
    const name = readings.find((reading) => reading.kind === 'id')?.id
    if (
      !name ||
      !NAME.test(name) ||
      readings.some(({ kind }) => IN_SOURCE.includes(kind) || PASSAGES.includes(kind))
    )
      return undefined
    const { named } = references()
    if (named.has(name)) return outcomeAt('id', named.get(name) as Node)
    const isOnlyName = named.size > 0 && readings.every(({ kind }) => kind !== 'top')
    return isOnlyName ? missing(`No value has the anchor "${name}"`) : undefined
  }

  return {
    follow,
    anchors: (): Anchor[] =>
      [...references().named]
        .sort(([, a], [, b]) => inOrder(a, b))
        .map(([id, node]) => ({
          fragment: formatId({ kind: 'id', id }),
          line: content.lines().lineAt(tree().offsetOf(node)),
        })),
    links: (): DocumentLink[] =>
      [...references().links].sort(inOrder).map((node) => ({
        href: tree().stringOf(node) ?? '',
        ...content.lines().positionAt(tree().offsetOf(node)),
      })),
  }
}
