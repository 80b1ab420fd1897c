// Which keys the page checks a link with.
import type { State } from '../state/state.js'

/** Those that the page has signed with since it was loaded. One in its address may be anyone's. */
export const ownKeys = new Set<string>()

/** The reader's own choice, or else the page's keys. */
export function trustedKeysOf({ publicKey, pageKey }: State): string[] {
  if (publicKey.trim()) return [publicKey.trim()]
  return [...new Set([pageKey, ...ownKeys])].filter(Boolean)
}
