// The forms of a marked-up text in which quotes are sought. All have the offsets of the rendered text.
import type { FlatText } from '../../locate/flatten.js'
import type { Span } from '../../locate/fold.js'
import { UNSEEN } from '../../locate/ruby.js'
import { elementSpans, isPermalink, type TextElement } from '../../locate/text-elements.js'
import type { TreeNode } from '../../locate/tree.js'
import type { Views } from '../reader.js'
import type { ElementTest } from './exclude.js'

export interface Respelling extends Span {
  /** Keeps the length. */
  rewrite(text: string): string
}

const PLAIN = '0123456789+-−n'
const SHIFTED = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋ₙ' }
const MAX_NOTE_MARK = 40

export const blank = (text: string): string => text.replace(/[^\u2029]+/g, (run) => UNSEEN.repeat(run.length))

/** Of edits that overlap, the first is made. */
export function edited(text: string, edits: Respelling[]): string {
  let result = ''
  for (const { start, end, rewrite } of edits.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (start >= result.length) result += text.slice(result.length, start) + rewrite(text.slice(start, end))
  return result + text.slice(result.length)
}

/** What a document has struck out, it no longer says. */
const isStruck = (element: TreeNode): boolean => /^(del|s|strike)$/.test(element.localName ?? '')

/** Whether `viewsOf` needs to know of an element. */
export const mattersToQuotes = (element: TreeNode, isExcluded: ElementTest): boolean =>
  /^(a|sup|sub|rtc?)$/.test(element.localName ?? '') || isStruck(element) || isExcluded(element)

export function viewsOf(text: string, elements: TextElement[], isExcluded: ElementTest): Views {
  const always: Respelling[] = []
  const asides: Respelling[] = []
  const links = elements.filter(({ element }) => element.localName === 'a')
  const [linkStarts, linkEnds] = [
    new Set(links.map(({ start }) => start)),
    new Set(links.map(({ end }) => end)),
  ]
  for (const { element, start, end } of elements) {
    const name = element.localName
    const content = text.slice(start, Math.min(end, start + MAX_NOTE_MARK))
    if (isExcluded(element) || isStruck(element) || isPermalink(element, content))
      always.push({ start, end, rewrite: blank })
    else if (name === 'rt' || name === 'rtc') asides.push({ start, end, rewrite: blank })
    else if (name === 'sup' || name === 'sub') {
      const isNoteMark =
        name === 'sup' && (/^\[.*\]$/.test(content) || (linkStarts.has(start) && linkEnds.has(end)))
      const shift = (digits: string): string =>
        digits.replace(/./g, (one) => SHIFTED[name][PLAIN.indexOf(one)] ?? one)
      if (isNoteMark) asides.push({ start, end, rewrite: blank })
      // 10<sup>6</sup> is not 106, but H<sub>2</sub>O is H2O.
      if (/^[-+−]?(\d+|n)$/.test(content))
        (/\d/.test(text.charAt(start - 1)) ? always : asides).push({ start, end, rewrite: shift })
    }
  }
  return { text: edited(text, always), withoutAsides: edited(text, [...asides, ...always]) }
}

export const viewsOfTree = (flat: FlatText<TreeNode>, isExcluded: ElementTest): Views =>
  viewsOf(
    flat.text,
    elementSpans(flat, (element) => mattersToQuotes(element, isExcluded)),
    isExcluded,
  )
