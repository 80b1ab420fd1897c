import { isText, type TreeNode } from '../../../locate/tree.js'

/** A text node with the text and CDATA sections straight after it, which XPath takes for one node. */
export function textRunFrom(first: TreeNode): string {
  let text = ''
  for (let node: TreeNode | null = first; node && isText(node); node = node.nextSibling)
    text += node.nodeValue
  return text
}
