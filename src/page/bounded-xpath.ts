import { HpurlError } from '../base/error.js'

const MAX_WORK = 2e9
/** Axes that can reach much of the document from each node. */
const WIDE_AXIS = /following|preceding|\bid\s*\(/g
/** Inside a predicate, so can a path that starts at the root or goes up, and nesting them multiplies. */
const WIDE_IN_PREDICATE = /\.\.|parent\s*::|ancestor|descendant|\/\/|(^|[^\w\]).*\s-]|\s|[\d*-](?=\/))\s*\//g

/**
 * The browser's own evaluator cannot be stopped, so the bound is an estimate made beforehand: each wide step
 * may multiply the work by the number of nodes.
 */
function estimateWork(expression: string, nodes: number): number {
  const code = expression.replace(/"[^"]*"|'[^']*'/g, '0')
  let depth = 0
  let predicates = ''
  for (const character of code) {
    if (character === '[') depth++
    if (depth > 0) predicates += character
    if (character === ']') depth--
  }
  const wideSteps = (code.match(WIDE_AXIS)?.length ?? 0) + (predicates.match(WIDE_IN_PREDICATE)?.length ?? 0)
  return 10 * expression.length * nodes ** (1 + wideSteps)
}

export function firstByXPath(document: Document, expression: string): Node | undefined {
  if (estimateWork(expression, 2 * document.getElementsByTagName('*').length) > MAX_WORK) {
    throw new HpurlError('TOO_LARGE', 'The XPath could take too long on this page; use fewer wide steps')
  }
  try {
    return (
      document.evaluate(expression, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue ??
      undefined
    )
  } catch {
    // An error, or a result that is not a node, means no target.
    return undefined
  }
}
