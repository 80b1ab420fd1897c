import { invalidOption } from '../base/options.js'
import { edited, editsFor } from '../schema/edits.js'
import type { Patch, View } from '../schema/view.js'
import type { Adapter } from './adapter.js'
import { warnOfBypassedRouter } from './adapters/bypass-warning.js'
import { pageAdapter } from './adapters/page.js'
import { addressOf, type WriteOptions } from './address.js'
import { linkToRead } from './adoption.js'
import type { KeyedEdit } from './edits.js'
import { withinPage } from './links.js'
import { createReader, type State } from './reader.js'

/** A view tied to an address. It is the part of a store that a React hook needs, so a hook loads no more. */
export interface Connection<Values> {
  /**
   * Changes the state at once. Resolves to `true` when the address has it, and to `false` if the user moved
   * to another entry first. Rejects, with nothing changed, if a value cannot be written. `null` clears every key.
   */
  set(
    changes: Patch<Values> | null | ((values: Values) => Patch<Values> | null),
    options?: WriteOptions,
  ): Promise<boolean>
  /** The current link with these changes, as a mounted router's link or `push` takes it. Otherwise `href`. */
  link(changes?: Patch<Values> | null): string
  /** The whole URL with these changes, to share or for a plain `<a>`. */
  href(changes?: Patch<Values> | null): string
  /** @internal */
  state(): State<Values>
  /** @internal */
  readonly view: View<Values>
  /** @internal */
  readonly adapter: Adapter
  /** @internal The link that the server saw. Links made in the render that asks for it start from it too. */
  linkOnServer(): string
}

/** A link for a framework to render. Until it is `ready` it has to equal the one that the server made. */
export function pageLink<Values>(
  store: Connection<Values>,
  kind: 'link' | 'href',
  changes: Patch<Values> | null,
  ready: boolean,
): string {
  if (ready && kind === 'href') return store.href(changes)
  return withinPage(ready ? store.link(changes) : store.view.write(store.linkOnServer(), changes))
}

/** A server's store serves every request, so it must keep nothing that a caller could change. */
export const isSharedByRequests = (adapter: Adapter): boolean => adapter === pageAdapter && !globalThis.window

function warnInDevelopment(): void {
  try {
    if (process.env.NODE_ENV !== 'production') warnOfBypassedRouter()
  } catch {
    // No bundler has said which mode this is.
  }
}

export function connect<Values>(
  view: View<Values>,
  adapter = pageAdapter,
  defaults?: WriteOptions,
): Connection<Values> {
  if (!view?.fields) invalidOption('Expected a view; make one with defineParams({ … })')
  const address = addressOf(adapter)
  const read = createReader()
  let isHydrating = false

  const state = (): State<Values> =>
    isSharedByRequests(adapter) ? view.check('') : read(view, linkToRead(adapter), address.pending())

  const changesFor = (values: Patch<Values> | null): KeyedEdit[] => [
    ...editsFor(view, edited(adapter.read(), address.pending()), values, true),
  ]

  const href: Connection<Values>['href'] = (changes = {}) =>
    isHydrating ? view.write('', changes) : address.link(changesFor(changes))

  return {
    view,
    adapter,
    state,
    async set(changes, options) {
      if (adapter === pageAdapter) warnInDevelopment()
      const values = typeof changes === 'function' ? changes(state().values) : changes
      const written = address.queue(changesFor(values), { ...defaults, ...options })
      // Lets go of the old values now, since the caller may have changed them in place.
      state()
      return written
    },
    linkOnServer() {
      if (adapter.onServer) return linkToRead(adapter, address.link())
      isHydrating = true
      queueMicrotask(() => (isHydrating = false))
      return ''
    },
    link: (changes) => (isHydrating ? undefined : adapter.routerLink?.(href(changes))) ?? href(changes),
    href,
  }
}
