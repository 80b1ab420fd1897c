export type HistoryMode = 'push' | 'replace'

/**
 * Where a store keeps its link, in place of the window.
 *
 * @example
 * let link = '#?page=2'
 * const adapter: Adapter = {
 *   read: () => link,
 *   write(next) {
 *     link = next
 *     return true
 *   },
 *   subscribe: () => () => {},
 * }
 */
export interface Adapter {
  read(): string
  /** `false` means "not now": the store tries again in a second. A throw ends the attempt. */
  write(link: string, history: HistoryMode): boolean | Promise<boolean>
  /** Calls `listener` when the link may have changed, and returns the way to stop. */
  subscribe(listener: () => void): () => void
  /** Changes when the user moves to another history entry. Without it, any outside change counts as a move. */
  entry?(): unknown
  /** The least time between two writes, in milliseconds. 120 by default. */
  interval?: number
  /** Whether a server render may show this adapter's values. A browser's fragment never reaches the server. */
  onServer?: boolean
  /** @internal A write that is over when it returns, for what must not wait for a router. */
  writeNow?(link: string, history: HistoryMode): boolean | Promise<boolean>
  /** @internal The link as a router's link or `push` takes it, if there is a router. */
  routerLink?: ((link: string) => string | undefined) | undefined
  /** @internal The link of the page that a router is rendering, if the address has another. `''` if it is unknown. */
  linkToRender?: ((isFirstRender: boolean) => string | undefined) | undefined
}
