import { invalidOption } from '../../base/options.js'
import type { TreeNode } from '../../locate/tree.js'

export type ElementTest = (element: TreeNode) => boolean

const BETWEEN_SELECTORS = /,(?![^[]*\])/
const SIMPLE_SELECTOR = /([.#]?)([\p{L}\p{N}_-]+)|\[([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|([\w-]+)))?\]/guy

function testOf([, sigil, name = '', attribute, ...values]: RegExpExecArray): ElementTest {
  if (attribute) {
    const wanted = values.find((value) => value !== undefined)
    return (element) => {
      const value = element.getAttribute?.(attribute) ?? null
      return value !== null && value === (wanted ?? value)
    }
  }
  if (sigil === '#') return (element) => element.getAttribute?.('id') === name
  if (sigil === '.') return (element) => !!element.getAttribute?.('class')?.split(/\s+/).includes(name)
  return (element) => element.localName === name.toLowerCase()
}

function compoundOf(selector: string): ElementTest[] {
  const parts = [...selector.matchAll(SIMPLE_SELECTOR)]
  if (!selector || parts.map(([part]) => part).join('') !== selector)
    invalidOption(`exclude takes selectors such as nav, .note, #top and a[rel=next], not "${selector}"`)
  return parts.map(testOf)
}

/** Tells the elements that the `exclude` option names. */
export function exclusionOf(selectors: string): ElementTest {
  const compounds = selectors ? selectors.split(BETWEEN_SELECTORS).map((one) => compoundOf(one.trim())) : []
  return (element) => compounds.some((tests) => tests.every((test) => test(element)))
}
