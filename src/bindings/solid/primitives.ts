import {
  type Accessor,
  createMemo,
  createSignal,
  onCleanup,
  onMount,
  sharedConfig,
  untrack,
  useContext,
} from 'solid-js'
import type { Issue } from '../../schema/field.js'
import { type Definition, defineParams, type Patch, type ValueOf, type View } from '../../schema/view.js'
import { addressOf, type WriteOptions } from '../../store/address.js'
import { adopt, foresee, linkToRead } from '../../store/adoption.js'
import { type Connection, connect, pageLink } from '../../store/connection.js'
import { createReader } from '../../store/reader.js'
import type { Store, StoreOptions } from '../../store/store.js'
import { ProvidedContext } from './context.js'

/**
 * What is known of a view besides its values.
 *
 * @example
 * const shouldFetch = ({ ready }: HashParamsStatus<number, number>) => ready()
 */
export interface HashParamsStatus<Changes, Settled> {
  /** `false` while the values are only the defaults: on the server and during hydration. */
  ready: Accessor<boolean>
  /** The values once the address has them. Fetch with these, and a debounced search fetches once. */
  settled: Accessor<Settled>
  /** The parameters that could not be read, and so have their defaults. */
  issues: Accessor<Issue[]>
  /** The current link with this change, for `<A>` or `navigate`. Reactive. */
  link(changes?: Changes | null): string
  /** The whole URL with this change, to share or for a plain `<a>`. Reactive. */
  href(changes?: Changes | null): string
}

/**
 * A view's values as a reactive object, their setter, and their status.
 *
 * @example
 * const view = defineParams({ q: string({ default: '' }), page: integer({ default: 1 }) })
 * const [params, set] = createHashParams(view)
 * const find = (q: string) => q !== params.q && set({ q, page: null })
 */
export function createHashParams<Values>(
  source: View<Values> | Store<Values>,
  options?: StoreOptions,
): [values: Readonly<Values>, set: Store<Values>['set'], status: HashParamsStatus<Patch<Values>, Values>] {
  const provided = useContext(ProvidedContext)
  const store: Connection<Values> =
    'set' in source ? source : connect(source, options?.adapter ?? provided.adapter, options)
  const { view, adapter } = store
  const address = addressOf(adapter)
  const [read, readSettled] = [createReader(), createReader()]
  let arrival = options?.adapter ? undefined : provided.arrival?.()
  let ready = Boolean(globalThis.window) && !sharedConfig.context

  const snapshot = () => {
    const link = ready ? linkToRead(adapter, arrival?.link) : store.linkOnServer()
    const edits = ready && !arrival ? address.pending() : undefined
    return { ...read(view, link, edits), settled: readSettled(view, link).values, ready }
  }
  if (options?.adopt) foresee([view], adapter, arrival?.link)
  const [current, setCurrent] = createSignal(snapshot())
  const follow = (): unknown => setCurrent(untrack(snapshot))

  const start = (): void => {
    arrival = undefined
    ready = true
    if (options?.adopt) adopt([view], adapter)
    follow()
  }
  const started = arrival?.ended.then(start)
  if (!started) onMount(start)
  if (globalThis.window) onCleanup(address.subscribe(follow))

  // Until a new page has its address, a write would land on the page that is being left.
  const set: Store<Values>['set'] = (changes, how) =>
    started && arrival ? started.then(() => store.set(changes, how)) : untrack(() => store.set(changes, how))

  const values = {} as Values
  for (const { name } of view.fields) {
    const get = createMemo(() => current().values[name as keyof Values])
    Object.defineProperty(values, name, { get, enumerable: true })
  }
  const status: HashParamsStatus<Patch<Values>, Values> = {
    ready: createMemo(() => current().ready),
    settled: createMemo(() => current().settled),
    issues: createMemo(() => current().issues),
    link: (changes = {}) => pageLink(store, 'link', changes, current().ready),
    href: (changes = {}) => pageLink(store, 'href', changes, current().ready),
  }
  return [values, set, status]
}

type Change<Value> = Value | null | undefined

/**
 * One key's value, its setter, and its status. `null` clears it.
 *
 * @example
 * const [page, setPage] = createHashParam('page', integer({ default: 1 }))
 * const next = () => setPage(page() + 1, { history: 'push' })
 */
export function createHashParam<Param extends Definition, Value = ValueOf<Param>>(
  key: string,
  param: Param,
  options?: StoreOptions,
): [
  value: Accessor<Value>,
  set: (value: Change<Value> | ((value: Value) => Change<Value>), options?: WriteOptions) => Promise<boolean>,
  status: HashParamsStatus<Value, Value>,
] {
  const view = defineParams({ [key]: param }) as View<Record<string, Value>>
  const [values, set, status] = createHashParams(view, options)
  const changes = (value?: Value | null) => (value === undefined ? {} : { [key]: value })
  return [
    () => values[key] as Value,
    (next: unknown, how) =>
      set((last) => ({ [key]: typeof next === 'function' ? next(last[key]) : next }), how),
    {
      ...status,
      settled: createMemo(() => status.settled()[key] as Value),
      link: (value) => status.link(changes(value)),
      href: (value) => status.href(changes(value)),
    },
  ]
}
