import library from 'xpath'
import { HpurlError } from '../../../base/error.js'
import { type TreeNode, walk } from '../../../locate/tree.js'

const MAX_LENGTH = 4096
const WORK_BASE = 1e6
const WORK_PER_NODE = 40

type Method = (this: never, ...args: never[]) => unknown
interface NodeSet {
  nodes: TreeNode[]
  size: number
  tree: unknown
}
interface Step {
  nodeTest: { matches(node: TreeNode, context: unknown): boolean }
}
/** The parts of the library that its own declarations leave out. */
interface Internals {
  parse(expression: string): { evaluateNodeSet(options: object): { toUnsortedArray(): TreeNode[] } }
  PathExpr: {
    applyStep(step: Step, context: unknown, node: TreeNode): TreeNode[]
    prototype: { evaluate: Method }
  }
  XNodeSet: {
    prototype: {
      add(this: NodeSet, node: TreeNode): void
      stringForNode(this: never, node: TreeNode): string
    }
  }
}
const { parse, PathExpr, XNodeSet } = library as unknown as Internals

type Ordered = TreeNode & {
  order?: number
  ownerElement?: Ordered
  attributes?: ArrayLike<Ordered> | undefined
}

const orderOf = (node: Ordered): number => node.order ?? (node.ownerElement?.order ?? 0) + 0.5

function compareDocumentPosition(this: Ordered, other: Ordered): number {
  const [PRECEDING, FOLLOWING] = [2, 4]
  return orderOf(other) < orderOf(this) ? PRECEDING : FOLLOWING
}

/** Numbers the nodes, so that comparing two takes one step and not a walk over their siblings. */
function numberNodes(root: Ordered): number {
  let order = 0
  for (const node of walk(root)) {
    for (const part of [node, ...Array.from(node.attributes ?? [])])
      Object.assign(part, { order: order++, compareDocumentPosition })
  }
  return order
}

/**
 * The library has no limit on its work, and its node sets take quadratic time to fill. For the length of one
 * synchronous call, its inner steps are metered and its sets are hashed. Its version is pinned for this.
 */
function metered<Result>(spend: (work: number) => void, run: () => Result): Result {
  const { applyStep } = PathExpr
  const { evaluate } = PathExpr.prototype
  const { add, stringForNode } = XNodeSet.prototype
  PathExpr.applyStep = (step, context, node) => {
    const matches = (candidate: TreeNode, inner: unknown): boolean => {
      spend(1)
      return step.nodeTest.matches(candidate, inner)
    }
    const found = applyStep({ ...step, nodeTest: { matches } }, context, node)
    spend(1 + found.length)
    return found
  }
  PathExpr.prototype.evaluate = function (...args) {
    const value = evaluate.apply(this, args) as { str?: string }
    spend(2 + (value.str?.length ?? 0) / 16)
    return value
  }
  XNodeSet.prototype.stringForNode = function (node) {
    spend(1 + (node.nodeValue?.length ?? 0) / 64)
    return stringForNode.call(this, node)
  }
  XNodeSet.prototype.add = function (this: NodeSet & { members?: Set<TreeNode> }, node) {
    this.members ??= new Set(this.nodes)
    spend(0.5)
    if (this.members.has(node)) return
    this.members.add(node)
    this.size = this.nodes.push(node)
    this.tree = null
  }
  try {
    return run()
  } finally {
    Object.assign(PathExpr, { applyStep })
    Object.assign(PathExpr.prototype, { evaluate })
    Object.assign(XNodeSet.prototype, { add, stringForNode })
  }
}

export type Evaluate<Node> = (expression: string, namespaces?: Map<string, string>) => Node[]

/** Evaluates XPath 1.0 on one document, under one budget. An error, or a result that is no nodes, gives none. */
export function xpathOn<Node extends TreeNode>(root: Node, isHtml = false): Evaluate<Node> {
  let budget: number | undefined
  const spend = (work: number): void => {
    budget = (budget ?? WORK_BASE + WORK_PER_NODE * numberNodes(root)) - work
    if (budget < 0) throw new HpurlError('TOO_LARGE', 'The XPath in the link is too costly for this document')
  }
  return (expression, namespaces) => {
    spend(expression.length > MAX_LENGTH ? Infinity : 10 * expression.length)
    const resolve = (prefix: string): string => {
      const uri = prefix === 'xml' ? 'http://www.w3.org/XML/1998/namespace' : namespaces?.get(prefix)
      // Giving nothing would let the library fall back on the document's own prefixes.
      if (uri === undefined) throw new Error(`The prefix ${prefix} is not bound`)
      return uri
    }
    try {
      const nodes = metered(spend, () =>
        parse(expression).evaluateNodeSet({ node: root, namespaces: resolve, isHtml }).toUnsortedArray(),
      )
      return (nodes as Node[]).sort((a, b) => orderOf(a) - orderOf(b))
    } catch (error) {
      if (error instanceof HpurlError) throw error
      return []
    }
  }
}
