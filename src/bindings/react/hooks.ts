import {
  useCallback,
  useContext,
  useEffect,
  useInsertionEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react'
import type { Issue } from '../../schema/field.js'
import { type Definition, defineParams, type Patch, type ValueOf, type View } from '../../schema/view.js'
import type { Adapter } from '../../store/adapter.js'
import { addressOf, type WriteOptions } from '../../store/address.js'
import { linkToRead } from '../../store/adoption.js'
import { type Connection, connect, pageLink } from '../../store/connection.js'
import { createReader, type State } from '../../store/reader.js'
import type { SignedState, SignedStore } from '../../store/signed-store.js'
import type { Store, StoreOptions } from '../../store/store.js'
import { useAdoption } from './adoption.js'
import { AdapterContext } from './context.js'

/**
 * What a hook knows besides the values.
 *
 * @example
 * const shouldFetch = ({ ready }: HashParamsStatus<{ page: number }>) => ready
 */
export interface HashParamsStatus<Changes, Settled = unknown> {
  /** `false` while the values are only the defaults: on the server and during hydration. */
  ready: boolean
  /** The parameters that could not be read, and so have their defaults. */
  issues: Issue[]
  /** The values once the address has them. Fetch with these, and a debounced search fetches once. */
  readonly settled: Settled
  /** The current link with this change, for a router's link or `push`. */
  link(changes?: Changes | null): string
  /** The whole URL with this change, to share. */
  href(changes?: Changes | null): string
}

/** The state in the address, whether it is known yet, and the way to read what has settled. */
function useAddress<Values>(store: Connection<Values>): [State<Values>, boolean, () => Values] {
  const { view, adapter } = store
  const address = addressOf(adapter)
  const [[read, readSettled]] = useState(() => [createReader(), createReader()] as const)
  const isMounted = useRef(false)
  useEffect(() => {
    isMounted.current = true
  }, [])
  const routersLink = (): string | undefined => adapter.linkToRender?.(!isMounted.current)
  const link = (): string => linkToRead(adapter, routersLink())

  const state = useSyncExternalStore(
    address.subscribe,
    () => read(view, link(), routersLink() === undefined ? address.pending() : undefined),
    () => read(view, store.linkOnServer()),
  )
  const ready = useSyncExternalStore(
    address.subscribe,
    () => routersLink() !== '',
    () => false,
  )
  // Until it is ready, the values are the server's, which has nothing waiting to be written.
  const settled = (): Values => (ready ? readSettled(view, link()) : state).values
  return [state, ready, settled]
}

/** Gives a function to call on each use of `read`'s value. From the first call, a change of it renders. */
function useOnceUsed(adapter: Adapter, read: () => unknown): [seen: unknown, use: () => void] {
  const isUsed = useRef(false)
  const seen = useSyncExternalStore(
    addressOf(adapter).subscribe,
    () => isUsed.current && read(),
    () => false,
  )
  return [seen, () => (isUsed.current = true)]
}

/**
 * A view's values, their setter, and their status. The component renders only when one of the view's keys
 * changes, or, if it makes links, when the address does.
 *
 * @example
 * const view = defineParams({ q: string({ default: '' }), page: integer({ default: 1 }) })
 * function Search() {
 *   const [{ q }, set] = useHashParams(view)
 *   return <input value={q} onChange={(event) => set({ q: event.target.value, page: null })} />
 * }
 */
export function useHashParams<Values>(
  source: View<Values> | Store<Values>,
  options: StoreOptions = {},
): [values: Values, set: Store<Values>['set'], status: HashParamsStatus<Patch<Values>, Values>] {
  const provided = useContext(AdapterContext)
  const { adapter = provided, history, debounce } = options
  const store = useMemo(
    () => ('set' in source ? source : connect(source, adapter, { history, debounce })),
    [source, adapter, history, debounce],
  )
  useAdoption(options.adopt ? [store.view] : undefined, store.adapter)
  const [{ values, issues }, ready, settled] = useAddress(store)

  // A view that is defined in the component gives a new store on each render. The setter stays the same.
  const latest = useRef(store)
  useInsertionEffect(() => {
    latest.current = store
  })
  const set: Store<Values>['set'] = useCallback((changes, how) => latest.current.set(changes, how), [])

  // A link holds other views' keys too, so a component that makes one follows the whole address.
  const [linked, followLink] = useOnceUsed(store.adapter, store.link)
  const links = useMemo(() => {
    const linkBy =
      (kind: 'link' | 'href') =>
      (changes: Patch<Values> | null = {}): string => {
        followLink()
        return pageLink(latest.current, kind, changes, ready)
      }
    return { link: linkBy('link'), href: linkBy('href') }
  }, [ready, linked])

  const [, followSettled] = useOnceUsed(store.adapter, settled)
  const status = {
    ready,
    issues,
    ...links,
    get settled() {
      followSettled()
      return settled()
    },
  }
  return [values, set, status]
}

type Change<Value> = Value | null | undefined

/**
 * One key's value, its setter, and its status. `null` clears it.
 *
 * @example
 * function Search() {
 *   const [q, setQ] = useHashParam('q', string({ default: '' }))
 *   return <input value={q} onChange={(event) => setQ(event.target.value)} />
 * }
 */
export function useHashParam<Param extends Definition, Value = ValueOf<Param>>(
  key: string,
  param: Param,
  options?: StoreOptions,
): [
  value: Value,
  set: (value: Change<Value> | ((value: Value) => Change<Value>), options?: WriteOptions) => Promise<boolean>,
  status: HashParamsStatus<Value | null, Value>,
] {
  const view = useMemo(() => defineParams({ [key]: param }) as View<Record<string, Value>>, [key, param])
  const [values, set, status] = useHashParams(view, options)
  const setValue = useCallback(
    (next: unknown, how?: WriteOptions) =>
      set((last) => ({ [key]: typeof next === 'function' ? next(last[key]) : next }), how),
    [key, set],
  )
  const { ready, issues, link, href } = status
  const links = useMemo(() => {
    const changes = (value?: Value | null) => (value === undefined ? {} : { [key]: value })
    return {
      link: (value?: Value | null) => link(changes(value)),
      href: (value?: Value | null) => href(changes(value)),
    }
  }, [key, link, href])
  const ownStatus = {
    ready,
    issues,
    ...links,
    get settled() {
      return status.settled[key] as Value
    },
  }
  return [values[key] as Value, setValue, ownStatus]
}

/**
 * The state of a signed store: pending, verified with values, or failed with an error.
 *
 * @example
 * declare const invite: SignedStore<{ team: string }>
 * function Invite() {
 *   const { status, values } = useSignedParams(invite)
 *   return <p>{status === 'verified' ? `Join ${values.team}` : status}</p>
 * }
 */
export const useSignedParams = <Values>(store: SignedStore<Values>): SignedState<Values> =>
  useSyncExternalStore(store.subscribe, store.get, store.getOnServer)
