import { isObject } from '../base/object.js'
import { forEachChange } from '../core/encode.js'
import { type Link, trimmed } from '../core/link.js'
import { scan } from '../core/scan.js'

/** What `verify` returns, as far as a view needs it. */
export interface HasEntries {
  readonly entries: readonly (readonly [string, string])[]
}

/** A link, what `verify` returns, or pairs such as a `URLSearchParams`. */
export type Source = Link | HasEntries | Iterable<readonly [string, string]>

export function forEachPair(source: Source, visit: (key: string, value: string) => void): void {
  const pairs = isObject(source) && (Symbol.iterator in source ? source : (source as HasEntries).entries)
  if (pairs) forEachChange(pairs, (key, value) => visit(key, String(value)))
  else scan(trimmed(source as Link), visit)
}
