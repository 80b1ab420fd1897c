// EPUB CFI, "Path Resolution", in both directions.

import type { Element, Node } from '@xmldom/xmldom'
import { checkCount } from '../../../base/limit.js'
import { defined } from '../../../fragments/convention.js'
import type { CfiPath, CfiStep } from '../../../fragments/conventions/cfi/cfi-path.js'
import { childrenOf, findElement, isElement, isText } from '../../../locate/tree.js'
import { childElements, elementLineage } from '../xml/nodes.js'
import type { Book } from './book.js'
import type { BookFile } from './files.js'

const MAX_STEPS = 1000
/** Each repair searches a whole file. */
const MAX_REPAIRS = 32

export interface BookPlace {
  file: BookFile
  /** The spine item that the path went through. */
  itemref: Element | undefined
  /** The element itself, or the parent of a run of text. */
  element: Element
  /** An odd step: the number of child elements before the run. */
  run?: number
  offset?: number | undefined
  /** Why this may not be the place that was meant. */
  doubt?: string | undefined
}

const childLists = new WeakMap<Node, Element[]>()
const positions = new WeakMap<Node, number>()

/** An element's children are listed once, since a chapter's body may have thousands. */
export function elementsIn(parent: Node): Element[] {
  let children = childLists.get(parent)
  if (!children) {
    children = childElements(parent)
    childLists.set(parent, children)
  }
  return children
}

/** Among its parent's child elements, from 1. */
function positionOf(element: Element): number {
  if (!positions.has(element))
    for (const [index, child] of elementsIn(element.parentNode as Node).entries())
      positions.set(child, index + 1)
  return positions.get(element) as number
}

/** The text nodes between two child elements. */
export function runOf(element: Node, run: number): Node[] {
  const texts: Node[] = []
  const first = run ? elementsIn(element)[run - 1]?.nextSibling : element.firstChild
  for (let node = first; node && !isElement(node); node = node.nextSibling) if (isText(node)) texts.push(node)
  return texts
}

export const lengthOf = (nodes: Node[]): number =>
  nodes.reduce((sum, node) => sum + (node.nodeValue?.length ?? 0), 0)

/** Where a path leads, or why it leads nowhere. An id that disagrees with its step repairs it. */
export function followPath(book: Book, { steps, offset }: CfiPath): BookPlace | string {
  let file = book.packageFile
  let element = file.root
  let itemref: Element | undefined
  let repairs = 0
  checkCount(steps, MAX_STEPS, 'steps')
  for (const [at, { index, id, enters }] of steps.entries()) {
    const children = elementsIn(element)
    const isLast = at === steps.length - 1
    // 0 and the even number after the last element are the edges of the first and last run.
    const isEdge = index === 0 || (index === 2 * children.length + 2 && !id)
    if (isLast && (index % 2 || isEdge) && index <= 2 * children.length + 2) {
      const run = Math.min(index >> 1, children.length)
      return {
        file,
        itemref,
        element,
        run,
        offset: isEdge ? index && lengthOf(runOf(element, run)) : (offset ?? 0),
      }
    }

    let child = index % 2 ? undefined : children[index / 2 - 1]
    if (id && child?.getAttribute('id') !== id) {
      child =
        repairs++ < MAX_REPAIRS
          ? findElement(file.root, (candidate) => candidate.getAttribute('id') === id)
          : undefined
      if (!child) return `The CFI asserts the id "${id}", which is not in ${file.path}`
    }
    // An id further on in this file may still say where the path was going.
    const canBeRepaired = (): boolean =>
      !enters && !!steps.slice(at + 1).find((step) => step.id || step.enters)?.id
    if (!child && !canBeRepaired()) return `Step /${index} of the CFI leads nowhere in ${file.path}`
    element = child ?? element
    if (enters) {
      const entered = book.enter(file, element)
      if (!entered)
        return `The CFI's "!" follows <${element.tagName}>, which refers to no document in the book`
      itemref ??= element
      file = entered
      element = file.root
    }
  }
  return { file, itemref, element, offset }
}

/** The steps from a file's root element down to an element. */
export function stepsDownTo(element: Node): CfiStep[] {
  const belowRoot = elementLineage(element).slice(0, -1).reverse()
  return belowRoot.map((step) =>
    defined({ index: 2 * positionOf(step), id: step.getAttribute('id') || undefined }),
  )
}

/** The steps from the package's root element into the chapter of a spine item. */
export const stepsInto = (itemref: Element): CfiStep[] =>
  stepsDownTo(itemref).map((step, index, all) =>
    index === all.length - 1 ? { ...step, enters: true } : step,
  )

/** The path from a file's root element to an offset in a text node. */
export function pathTo(node: Node, offset: number): CfiPath {
  const parent = node.parentNode as Node
  const siblings = childrenOf(parent)
  const run = siblings.slice(0, siblings.indexOf(node)).filter(isElement).length
  const texts = runOf(parent, run)
  return {
    steps: [...stepsDownTo(parent), { index: 2 * run + 1 }],
    offset: lengthOf(texts.slice(0, texts.indexOf(node))) + offset,
  }
}
