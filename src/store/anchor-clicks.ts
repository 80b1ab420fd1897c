import { split } from '../core/link.js'
import { update } from '../core/update.js'
import { addressOf } from './address.js'
import { jump } from './native-jump.js'
import { windowAdapter } from './window-adapter.js'

export const isRoute = (prefix: string | null): boolean => /^[/!]/.test(prefix ?? '')

/** The `id` of a plain click on `<a href="#id">` that the browser is about to follow. */
function clickedAnchor(event: MouseEvent): string | undefined {
  const isModified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey
  if (event.defaultPrevented || event.button || isModified) return undefined
  const anchor = event
    .composedPath()
    .find((node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement)
  if (!anchor || anchor.hasAttribute('download') || !/^(_self)?$/i.test(anchor.target)) return undefined
  const { base, prefix, query } = split(anchor)
  const plain = prefix !== null && query === null && !isRoute(prefix) && !prefix.includes(':~:')
  return plain && base === split(location).base ? prefix : undefined
}

/** Follows a click on `#id` in the browser's place, so that the parameters stay. */
export function keepParameters(event: MouseEvent): void {
  const prefix = clickedAnchor(event)
  if (prefix === undefined) return
  const address = addressOf(windowAdapter)
  // What was typed a moment ago belongs in the entry that is being left, too.
  address.flush()
  const link = address.link()
  const current = split(link)
  if (!current.query || isRoute(current.prefix)) return
  event.preventDefault()
  jump(update(link, {}, { prefix }), prefix === current.prefix ? 'replace' : 'push')
}
