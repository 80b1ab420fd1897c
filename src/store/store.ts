import { invalidOption } from '../base/options.js'
import type { Issue } from '../schema/field.js'
import type { Patch, View } from '../schema/view.js'
import type { Adapter } from './adapter.js'
import { warnOfBypassedRouter } from './adapters/bypass-warning.js'
import { pageAdapter } from './adapters/page.js'
import { addressOf, type WriteOptions } from './address.js'
import { changesFor } from './edits.js'
import { withinPage } from './links.js'
import { type Readable, watch } from './readable.js'
import { createReader, type State } from './reader.js'

/**
 * A store's defaults for writing, and where it keeps its link.
 *
 * @example
 * const options: StoreOptions = { history: 'push', debounce: 200 }
 */
export interface StoreOptions extends WriteOptions {
  adapter?: Adapter | undefined
  /** Moves the view's keys from an old `?q=owl` or `#q=owl` to `#?q=owl`, once and by replace. */
  adopt?: boolean | undefined
}

/**
 * Typed state that lives in the fragment.
 *
 * @example
 * const nextPage = (store: Store<{ page: number }>) => store.set(({ page }) => ({ page: page + 1 }))
 */
export interface Store<Values> extends Readable<Values> {
  /**
   * Changes the state at once. Resolves to `true` when the address has it, and to `false` if the user moved
   * to another entry first. Rejects, with nothing changed, if a value cannot be written. `null` clears every key.
   */
  set(
    changes: Patch<Values> | null | ((values: Values) => Patch<Values> | null),
    options?: WriteOptions,
  ): Promise<boolean>
  /** Sets every value to its default. */
  reset(options?: WriteOptions): Promise<boolean>
  /** The current link with these changes, as a mounted router's link or `push` takes it. Otherwise `href`. */
  link(changes?: Patch<Values>): string
  /** The whole URL with these changes, to share or for a plain `<a>`. */
  href(changes?: Patch<Values>): string
  /** The parameters that could not be read, and so have their defaults. */
  issues(): Issue[]
  /** @internal */
  readonly view: View<Values>
  /** @internal */
  readonly adapter: Adapter
  /** @internal The link that the server saw. Links made in the render that asks for it start from it too. */
  linkOnServer(): string
}

/** @internal Rewrites an old link in place. */
export function adopt({ view, adapter }: Pick<Store<unknown>, 'view' | 'adapter'>): void {
  const link = view.adopt(adapter.read())
  if (link === adapter.read()) return
  ;(adapter.writeNow ?? adapter.write).call(adapter, link, 'replace')
  addressOf(adapter).writeNow()
}

/** A link for a framework to render. Until it is `ready` it has to equal the one that the server made. */
export function pageLink<Values>(
  store: Store<Values>,
  kind: 'link' | 'href',
  changes: Patch<Values>,
  ready: boolean,
): string {
  if (ready && kind === 'href') return store.href(changes)
  return withinPage(ready ? store.link(changes) : store.view.write(store.linkOnServer(), changes))
}

function warnInDevelopment(): void {
  try {
    if (process.env.NODE_ENV !== 'production') warnOfBypassedRouter()
  } catch {
    // No bundler has said which mode this is.
  }
}

/**
 * Keeps a view's values in the address bar. Making a store writes nothing, unless it is told to `adopt`.
 *
 * @example
 * const store = createStore(defineParams({ page: integer({ default: 1 }) }))
 * store.subscribe(({ page }) => console.log(page))
 * await store.set({ page: 2 }, { history: 'push' })
 */
export function createStore<Values>(view: View<Values>, defaults?: StoreOptions): Store<Values> {
  if (!view?.fields) invalidOption('Expected a view; make one with defineParams({ … })')
  const adapter = defaults?.adapter ?? pageAdapter
  const address = addressOf(adapter)
  const read = createReader()
  let isHydrating = false
  if (defaults?.adopt) adopt({ view: view as View<unknown>, adapter })

  const state = (): State<Values> => {
    // A server's store serves every request, so each caller gets values of its own.
    if (adapter === pageAdapter && !globalThis.window) return view.check('')
    return read(view, adapter.read(), address.pending())
  }
  const get = (): Values => state().values

  const cleared = (): Patch<Values> =>
    Object.fromEntries(view.fields.map(({ name }) => [name, undefined])) as Patch<Values>

  const set: Store<Values>['set'] = async (changes, options) => {
    if (adapter === pageAdapter) warnInDevelopment()
    const values = typeof changes === 'function' ? changes(get()) : changes
    const written = address.queue(changesFor(view.fields, values === null ? cleared() : values), {
      ...defaults,
      ...options,
    })
    // Lets go of the old values now, since the caller may have changed them in place.
    get()
    return written
  }

  const linkOnServer = (): string => {
    if (adapter.onServer) return address.link()
    isHydrating = true
    queueMicrotask(() => (isHydrating = false))
    return ''
  }

  const href: Store<Values>['href'] = (changes = {}) =>
    isHydrating ? view.write('', changes) : address.link(changesFor(view.fields, changes))

  return {
    view,
    adapter,
    get,
    linkOnServer,
    getOnServer: () => view.read(linkOnServer()),
    subscribe: (listener) => watch(get, address.subscribe, listener),
    set,
    reset: (options) => set(null, options),
    link: (changes) => (isHydrating ? undefined : adapter.routerLink?.(href(changes))) ?? href(changes),
    href,
    issues: () => state().issues,
  }
}
