import { sameData } from '../schema/data.js'
import type { Issue } from '../schema/field.js'
import type { Patch, View } from '../schema/view.js'
import type { Adapter } from './adapter.js'
import { addressOf, type WriteOptions } from './address.js'
import { adopt, linkToRead } from './adoption.js'
import { type Connection, connect, isSharedByRequests } from './connection.js'
import { type Readable, readable } from './readable.js'
import { createReader } from './reader.js'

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

type Links<Values> = Pick<Connection<Values>, 'link' | 'href'>

/**
 * Typed state that lives in the fragment.
 *
 * @example
 * const nextPage = (store: Store<{ page: number }>) => store.set(({ page }) => ({ page: page + 1 }))
 */
export interface Store<Values> extends Readable<Values>, Connection<Values> {
  /** The values once the address has them. While the user types into a debounced field, these stay as they were. */
  readonly settled: Readable<Values>
  /** `link` and `href`, given anew whenever the address changes, also in another view's keys. For Svelte's templates. */
  readonly links: Readable<Links<Values>>
  /** Sets every value to its default. */
  reset(options?: WriteOptions): Promise<boolean>
  /** The parameters that could not be read, and so have their defaults. */
  issues(): Issue[]
}

/** Svelte's `bind:` changes one value and hands back them all. A default that nobody set must not be kept. */
function withoutUnsetDefaults<Values>(view: View<Values>, values: Values, current: Values): Patch<Values> {
  const isSet = (name: keyof Values): boolean => !sameData(values[name], current[name])
  const names = view.fields
    .filter(({ name, param }) => !param.keepDefault || isSet(name as keyof Values))
    .map(({ name }) => name as keyof Values)
  return Object.fromEntries(names.map((name) => [name, values[name]])) as Patch<Values>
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
  const connection = connect(view, defaults?.adapter ?? undefined, defaults)
  const { adapter, state, linkOnServer } = connection
  const { subscribe } = addressOf(adapter)
  const readSettled = createReader()
  let handedOut: Values | undefined
  if (defaults?.adopt) adopt([view], adapter)

  const get = (): Values => (handedOut = state().values)
  const getSettled = (): Values =>
    isSharedByRequests(adapter) ? view.read('') : readSettled(view, linkToRead(adapter)).values
  const getOnServer = (): Values => view.read(linkOnServer())

  let linked: { from: string; links: Links<Values> } | undefined
  const getLinks = (): Links<Values> => {
    const { link, href } = connection
    const from = link()
    if (linked?.from !== from) linked = { from, links: { link, href } }
    return linked.links
  }

  const set: Store<Values>['set'] = (changes, options) => {
    const isChangedInPlace = changes && changes === handedOut && changes !== get()
    return connection.set(
      isChangedInPlace ? withoutUnsetDefaults(view, changes as Values, get()) : changes,
      options,
    )
  }

  return {
    ...connection,
    ...readable(get, getOnServer, subscribe),
    settled: readable(getSettled, getOnServer, subscribe),
    links: readable(getLinks, getLinks, subscribe),
    set,
    reset: (options) => set(null, options),
    issues: () => state().issues,
  }
}
