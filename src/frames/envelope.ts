// A fragment holds the newest message as ordinary parameters, and in `_frame` all that the child has not yet
// confirmed before it. So a write that comes too early, or that the browser drops, loses nothing.
import { split } from '../core/link.js'
import { get } from '../core/read.js'
import { update } from '../core/update.js'

const KEY = '_frame'

export interface Envelope {
  /** Tells one sender's numbering from another's. */
  channel: string
  /** The parent's origin, where the receipt goes. */
  origin: string
  /** The number of the first message. Number 0 is the iframe's own `src`. */
  first: number
  /** Each is a fragment with its `#`. */
  messages: string[]
}

/** The child's word that it has every message before number `next`. */
export interface Receipt {
  hpurl: 'receipt'
  channel: string
  next: number
  /** Its address without the fragment, which after a redirect is not the iframe's `src`. */
  base: string
}

export interface Reply {
  hpurl: 'reply'
  data: unknown
}

/** The fragment with its `#`, as it is spelled. */
export function hashOf(link: string): string {
  return link.slice(split(link).base.length)
}

export function wrap({ channel, origin, first, messages }: Envelope): string {
  return update(messages.at(-1) ?? '', {
    [KEY]: JSON.stringify([channel, origin, first, ...messages.slice(0, -1)]),
  })
}

export function unwrap(link: string): Envelope | undefined {
  try {
    const [channel, origin, first, ...earlier]: unknown[] = JSON.parse(get(link, KEY) ?? '')
    const texts = [channel, origin, ...earlier]
    if (!Number.isSafeInteger(first) || texts.some((text) => typeof text !== 'string')) return undefined
    // Only fragments: a message must not get to choose the address that its signature is checked against.
    const messages = [...earlier, update(link, { [KEY]: null })].map((message) => hashOf(message as string))
    return { channel, origin, first, messages } as Envelope
  } catch {
    return undefined
  }
}

export const usesReservedKey = (link: string): boolean => get(link, KEY) !== null
