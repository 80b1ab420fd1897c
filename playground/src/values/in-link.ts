// What packing and sealing share: a value's way into the link and out of it, and its size there.
import { entries, get, stripDirective, update } from 'hpurl'
import { byId, element } from '../dom.js'
import { change, wholeLink } from '../state/state.js'
import { counted, shorten } from '../words.js'
import { textOfValue } from './json-or-text.js'

const MAX_CANDIDATES = 10

export function putInLink(key: string, encoded: string, how: string): string {
  const link = wholeLink()
  change({ link: update(link, { [key]: encoded }) })
  const replaced = get(link, key) === null ? '' : ' It replaces what was there; Back undoes that.'
  return `It is in the link’s “${key}”, ${how}.${replaced}`
}

/** The parameters that may hold such a value: the one that this page uses, and any of the right shape. */
export const candidatesIn = (link: string, usualKey: string, shape: RegExp): [string, string][] =>
  entries(stripDirective(link))
    .filter(([key, text]) => key === usualKey || (!['$', '@'].includes(key) && shape.test(text)))
    .slice(0, MAX_CANDIDATES)

export function contentsOf(key: string, value: unknown): HTMLElement {
  const title = `The link’s “${shorten(key, 40)}” holds`
  const text = element('pre', { tabIndex: 0, role: 'group', ariaLabel: title }, textOfValue(value))
  return element('div', { className: 'contents' }, element('h3', {}, title), text)
}

export function showSizes(id: string, value: unknown, label: string, encoded: string): void {
  const sizes = {
    'Percent-encoded': encodeURIComponent(JSON.stringify(value)).length,
    [label]: encoded.length,
  }
  const largest = Math.max(...Object.values(sizes))
  const rows = Object.entries(sizes).flatMap(([name, size]) => {
    const bar = element('div', { className: 'bar' })
    bar.style.width = `${(100 * size) / largest}%`
    return [element('span', {}, `${name}: ${counted(size, 'character')}`), bar]
  })
  byId(id).replaceChildren(...rows)
}
