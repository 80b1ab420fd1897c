// The xpath library has no limit on its work, its node sets take quadratic time to fill, and it takes a DOM for
// XPath's data model. For the length of one synchronous call, its inner steps are replaced. Its version is pinned.
import library from 'xpath'
import { isText, type TreeNode, walk } from '../../../locate/tree.js'
import { textRunFrom } from './text-run.js'

interface NodeSet {
  nodes: TreeNode[]
  size: number
  tree: unknown
  members?: Set<TreeNode>
}

interface Step {
  axis: number
  nodeTest: { matches(node: TreeNode, context: unknown): boolean }
  predicates: { filter?: { num?: number } }[]
}

/** The parts of the library that its own declarations leave out. */
interface Internals {
  Step: Record<'FOLLOWING' | 'FOLLOWINGSIBLING' | 'PRECEDINGSIBLING' | 'DESCENDANT', number>
  PathExpr: {
    applyStep(step: Step, context: unknown, node: TreeNode): TreeNode[]
    prototype: { evaluate(this: unknown, context: unknown): { str?: string } }
  }
  XNodeSet: {
    prototype: {
      add(this: NodeSet, node: TreeNode): void
      stringForNode(this: unknown, node: TreeNode): string
    }
  }
}

const { Step: AXES, PathExpr, XNodeSet } = library as unknown as Internals
const [INSTRUCTION, DOCUMENT, DOCTYPE] = [7, 9, 10]
/** Thrown to stop a walk along an axis. */
const ENOUGH = Symbol()

/** XPath 1.0, section 5: the declaration, the doctype and the space around them are no nodes, and adjacent text is one. */
function isInDataModel(node: TreeNode & { nodeName?: string; previousSibling?: TreeNode | null }): boolean {
  if (node.nodeType === DOCTYPE || (node.nodeType === INSTRUCTION && node.nodeName === 'xml')) return false
  if (!isText(node)) return true
  return node.parentNode?.nodeType !== DOCUMENT && !(node.previousSibling && isText(node.previousSibling))
}

/** `following-sibling::tr[1]` needs one node, where the library would gather all. It walks these axes nearest first. */
function nodesNeeded({ axis, predicates }: Step): number {
  const isNearestFirst = [
    AXES.FOLLOWING,
    AXES.FOLLOWINGSIBLING,
    AXES.PRECEDINGSIBLING,
    AXES.DESCENDANT,
  ].includes(axis)
  return (isNearestFirst ? predicates[0]?.filter?.num : undefined) ?? Infinity
}

function textBelow(parent: TreeNode, spend: (work: number) => void): string {
  let text = ''
  for (const node of walk(parent)) {
    spend(1)
    if (isText(node) && node.parentNode?.nodeType !== DOCUMENT) text += node.nodeValue
  }
  return text
}

export function metered<Result>(spend: (work: number) => void, run: () => Result): Result {
  const { applyStep } = PathExpr
  const { evaluate } = PathExpr.prototype
  const { add, stringForNode } = XNodeSet.prototype

  PathExpr.applyStep = (step, context, node) => {
    const needed = nodesNeeded(step)
    const nearest: TreeNode[] = []
    const matches = (candidate: TreeNode, inner: unknown): boolean => {
      spend(1)
      const isMatch = step.nodeTest.matches(candidate, inner) && isInDataModel(candidate)
      if (isMatch && needed < Infinity && nearest.push(candidate) >= needed) throw ENOUGH
      return isMatch
    }
    try {
      const nodes = applyStep({ ...step, nodeTest: { matches } }, context, node)
      spend(1 + nodes.length)
      return nodes
    } catch (error) {
      if (error === ENOUGH) return nearest
      throw error
    }
  }
  PathExpr.prototype.evaluate = function (context) {
    const value = evaluate.call(this, context)
    spend(2 + (value.str?.length ?? 0) / 16)
    return value
  }
  XNodeSet.prototype.stringForNode = function (node) {
    const text = isText(node)
      ? textRunFrom(node)
      : node.firstChild
        ? textBelow(node, spend)
        : stringForNode.call(this, node)
    spend(1 + (text?.length ?? 0) / 64)
    return text
  }
  XNodeSet.prototype.add = function (node) {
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
