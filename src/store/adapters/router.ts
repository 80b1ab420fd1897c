import { split } from '../../core/link.js'
import type { Adapter, HistoryMode } from '../adapter.js'

/**
 * Why the app navigates. It decides what becomes of the parameters, if the navigation ends on the same page.
 *
 * - `form`: a form's submission, or the redirect after it. They stay.
 * - `search`: a change of the search alone. They stay.
 * - `carry`: the app repeats the fragment that it read from the router. The address's own stays.
 * - `repeat`: the router goes again to a link that it remembers. The address stays as it is.
 * - `link`: a link or a call that names where to go. They stay only if it leads to another search.
 * - `call`: a call that may have named the search alone, or the bare page. They stay if the search changes.
 * - `unknown`: as `link`, unless a form is under way.
 */
export type Cause = 'form' | 'search' | 'carry' | 'repeat' | 'link' | 'call' | 'unknown'

/** Says that a navigation of the app's is about to begin, and where it leads if that is known. */
export type Announce = (cause: Cause, link?: string) => void

/** What a bridge needs of a router. Links are whole URLs. */
export interface RouterDriver {
  /** Whether the route is in the fragment. */
  isHashMode?: boolean
  /** Goes to a link on this page, with no loading, scrolling or focusing. Gives `false` if a blocker refused. */
  navigate(link: string, mode: HistoryMode): boolean | Promise<boolean>
  /** Calls `listener` when the router has shown a navigation, has given one up, or has stopped holding. */
  subscribe(listener: () => void): () => void
  /** Whether a navigation of the app's is under way. */
  isBusy?(): boolean
  /** Resolves once `isBusy` knows of a navigation that began a moment ago. */
  catchUp?(): Promise<void>
  /**
   * Whether `navigate` would now cancel or erase something, so that a write has to go around the router.
   * By default that is so while the router is busy.
   */
  holds?(link: string, routersLink: string): boolean
  /** Whether `navigate` is over when it returns, and never cancels or erases anything. */
  isImmediate?: boolean
  /** Whether an entry that repeats the current one's `history.state` leaves the router's books in order. */
  allowsNativePush?: boolean
  /** Announces the app's navigations, and returns the way to stop. Clicks on links and submits are known without it. */
  watch?(announce: Announce, writeWaiting: () => void): () => void
  /** The cause of a history call that the router makes unannounced. `unknown` by default. */
  unannounced?: Cause
  /** Whether the router pushes its copy of the address after an action, if the address has moved on. */
  echoesByPush?: boolean
  /** Whether after Back the router goes to the link that it noted for the entry, which may be older than the address. */
  repeatsOnTraversal?: boolean
  /** The router's own copy of the address, if that can fall behind with no history call to show it. */
  link?(): string
  /** Resolves when the router has rendered the link that it was last given. */
  rendered?(): Promise<void>
  routerLink?(link: string): string
  linkToRender?: Adapter['linkToRender']
}

/** In hash mode the fragment is the router's path and query. */
export const fragmentOf = (link: string): string => link.slice(split(link).base.length + 1)
