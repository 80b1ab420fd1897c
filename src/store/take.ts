import { entries, get } from '../core/read.js'
import type { Adapter } from './adapter.js'
import { pageAdapter } from './adapters/page.js'
import { addressOf } from './address.js'

interface TakeOptions {
  adapter?: Adapter | undefined
}

function remove(keys: string[], adapter: Adapter): void {
  if (keys.length === 0) return
  const address = addressOf(adapter)
  address.queue(keys.map((key) => [key, { texts: [] }]))
  // Now, and never by a push, which would leave the parameter in the entry behind.
  address.writeNow('replace')
}

/**
 * Reads a parameter and removes it from the address bar and the history entry.
 *
 * @example
 * const token = take('token')
 */
export function take(key: string, { adapter = pageAdapter }: TakeOptions = {}): string | null {
  const value = get(addressOf(adapter).link(), key)
  remove(value === null ? [] : [key], adapter)
  return value
}

/**
 * Returns the whole link and removes all its parameters from the address bar and the history entry.
 *
 * @example
 * const { params } = await verify(takeLink(), '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo')
 */
export function takeLink({ adapter = pageAdapter }: TakeOptions = {}): string {
  const link = adapter.read()
  remove(
    entries(link).map(([key]) => key),
    adapter,
  )
  return link
}
