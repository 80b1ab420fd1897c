import library from 'xpath'
import { HpurlError } from '../../../base/error.js'
import { lineageOf, type TreeNode, textOf, walk } from '../../../locate/tree.js'
import { metered } from './xpath-meter.js'

const MAX_LENGTH = 4096
const WORK_BASE = 1e6
const WORK_PER_NODE = 40
/** Each step of work may put a node into a list. */
const MAX_WORK = 20e6

type Ordered = TreeNode & {
  order?: number
  ownerElement?: Ordered | null
  attributes?: ArrayLike<Ordered> | undefined
}

interface Value {
  stringValue(): string
  toUnsortedArray?(): Ordered[]
}

const { parse } = library as unknown as {
  parse(expression: string): { evaluateNodeSet(options: object): { toUnsortedArray(): TreeNode[] } }
}

export interface Searched<Node> {
  document: Node
  elementById(id: string): Node | undefined
  isHtml?: boolean
}

const orderOf = (node: Ordered): number => node.order ?? (node.ownerElement?.order ?? 0) + 0.5

function compareDocumentPosition(this: Ordered, other: Ordered): number {
  const [PRECEDING, FOLLOWING] = [2, 4]
  return orderOf(other) < orderOf(this) ? PRECEDING : FOLLOWING
}

const nodeCounts = new WeakMap<TreeNode, number>()

/** Numbers a document's nodes once, so that comparing two takes one step and not a walk over their siblings. */
function numberNodes(document: Ordered): number {
  let order = nodeCounts.get(document) ?? 0
  if (order) return order
  for (const node of walk(document)) {
    for (const part of [node, ...Array.from(node.attributes ?? [])])
      Object.assign(part, { order: order++, compareDocumentPosition })
  }
  nodeCounts.set(document, order)
  return order
}

/** The library's own `id` and `lang` know neither `xml:id` and the DTD, nor HTML. */
function functionsFor<Node>({ elementById, isHtml }: Searched<Node>): object {
  return {
    id(_: unknown, value: Value): Node[] {
      const names = value.toUnsortedArray?.().map(textOf).join(' ') ?? value.stringValue()
      return names.split(/\s+/).flatMap((name) => elementById(name) ?? [])
    },
    lang({ contextNode }: { contextNode: Ordered }, value: Value): boolean {
      const language = lineageOf(contextNode.ownerElement ?? contextNode)
        .map((node) => node.getAttribute?.('xml:lang') ?? (isHtml ? node.getAttribute?.('lang') : null))
        .find((stated) => typeof stated === 'string')
      return (
        language !== undefined &&
        `${language}-`.toLowerCase().startsWith(`${value.stringValue()}-`.toLowerCase())
      )
    },
  }
}

export type Evaluate<Node> = (expression: string, namespaces?: Map<string, string>) => Node[]

/** Evaluates XPath 1.0 on one document, under one budget. An error, or a result that is no nodes, gives none. */
export function xpathOn<Node extends TreeNode>(searched: Searched<Node>): Evaluate<Node> {
  const { document, isHtml = false } = searched
  const functions = functionsFor(searched)
  let budget: number | undefined
  const spend = (work: number): void => {
    budget ??= Math.min(WORK_BASE + WORK_PER_NODE * numberNodes(document), MAX_WORK)
    budget -= work
    if (budget < 0) throw new HpurlError('TOO_LARGE', 'The XPath in the link is too costly for this document')
  }
  return (expression, prefixes) => {
    spend(expression.length > MAX_LENGTH ? Infinity : 10 * expression.length)
    const namespaces = (prefix: string): string => {
      const uri = prefix === 'xml' ? 'http://www.w3.org/XML/1998/namespace' : prefixes?.get(prefix)
      // Giving nothing would let the library fall back on the document's own prefixes.
      if (uri === undefined) throw new Error(`The prefix ${prefix} is not bound`)
      return uri
    }
    try {
      const nodes = metered(spend, () =>
        parse(expression)
          .evaluateNodeSet({ node: document, namespaces, functions, isHtml })
          .toUnsortedArray(),
      )
      return (nodes as Node[]).sort((a, b) => orderOf(a) - orderOf(b))
    } catch (error) {
      if (error instanceof HpurlError) throw error
      return []
    }
  }
}
