/** What the browser's DOM, xmldom and a parsed HTML file have in common. */
export interface TreeNode {
  readonly nodeType: number
  readonly nodeValue: string | null
  readonly localName?: string | null
  readonly parentNode: TreeNode | null
  readonly firstChild: TreeNode | null
  readonly nextSibling: TreeNode | null
  getAttribute?(name: string): string | null
}

export const isElement = (node: TreeNode): boolean => node.nodeType === 1
/** Text or CDATA. */
export const isText = (node: TreeNode): boolean => node.nodeType === 3 || node.nodeType === 4

export function childrenOf<Node extends TreeNode>(parent: Node): Node[] {
  const children: Node[] = []
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child as Node)
  return children
}

/** The root and all below it, in document order and without recursion. */
export function* walk<Node extends TreeNode>(root: Node): Generator<Node> {
  let node: TreeNode | null = root
  while (node) {
    yield node as Node
    let next: TreeNode | null = node.firstChild
    for (let done: TreeNode | null = node; !next && done && done !== root; done = done.parentNode)
      next = done.nextSibling
    node = next
  }
}

export function findElement<Node extends TreeNode>(
  root: Node,
  test: (element: Node) => boolean,
): Node | undefined {
  for (const node of walk(root)) if (isElement(node) && test(node)) return node
  return undefined
}

/** The node and its ancestors, innermost first. */
export function lineageOf<Node extends TreeNode>(node: Node): Node[] {
  const lineage: Node[] = []
  for (let next: TreeNode | null = node; next; next = next.parentNode) lineage.push(next as Node)
  return lineage
}

export function textOf(root: TreeNode): string {
  if (root.nodeValue !== null) return root.nodeValue
  let text = ''
  for (const node of walk(root)) if (isText(node)) text += node.nodeValue
  return text
}
