import { percentDecode } from '../../../core/decode.js'
import type { Fragment } from '../../../fragments/identify.js'

/** The ids that a fragment may name: with what follows a `?`, and then without it. */
const namesIn = ({ visible, prefix }: Fragment): string[] =>
  [visible, prefix].filter(Boolean).flatMap((name) => [percentDecode(name), name])

/**
 * Finds the first item with an id. GitHub puts `user-content-` before every id, takes a link with or without it,
 * and disregards case.
 */
export function idIndex<Item extends { id: string }>(
  items: Item[],
): (fragment: Fragment) => Item | undefined {
  const loosely = (id: string): string => id.toLowerCase().replace(/^user-content-/, '')
  const exact = new Map(items.toReversed().map((item) => [item.id, item]))
  const loose = new Map(items.toReversed().map((item) => [loosely(item.id), item]))
  return (fragment) =>
    namesIn(fragment)
      .map((name) => exact.get(name) ?? loose.get(loosely(name)))
      .find(Boolean)
}
