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
import { addressOf, type WriteOptions } from '../../store/address.js'
import { createReader, type State } from '../../store/reader.js'
import type { SignedState, SignedStore } from '../../store/signed-store.js'
import { adopt, createStore, pageLink, type Store, type StoreOptions } from '../../store/store.js'
import { AdapterContext } from './context.js'

/**
 * What a hook knows besides the values.
 *
 * @example
 * const shouldFetch = ({ ready }: HashParamsStatus<{ page: number }>) => ready
 */
export interface HashParamsStatus<Changes> {
  /** `false` while the values are only the defaults: on the server and during hydration. */
  ready: boolean
  /** The parameters that could not be read, and so have their defaults. */
  issues: Issue[]
  /** The current link with this change, for a router's link or `push`. */
  link(changes?: Changes): string
  /** The whole URL with this change, to share. */
  href(changes?: Changes): string
}

/** The state in the address, and whether it is known yet. */
function useAddress<Values>(store: Store<Values>, adopts: boolean | undefined): [State<Values>, boolean] {
  const { view, adapter } = store
  const address = addressOf(adapter)
  const [read] = useState(createReader)
  const isMounted = useRef(false)
  const routersLink = (): string | undefined => adapter.linkToRender?.(!isMounted.current)

  const current = (): State<Values> => {
    const link = routersLink() ?? adapter.read()
    const edits = routersLink() === undefined ? address.pending() : undefined
    return read(view, adopts && !isMounted.current ? view.adopt(link) : link, edits)
  }

  useEffect(() => {
    if (isMounted.current) return
    if (adopts) adopt(store as Store<unknown>)
    isMounted.current = true
  })

  return [
    useSyncExternalStore(address.subscribe, current, () => read(view, store.linkOnServer())),
    useSyncExternalStore(
      address.subscribe,
      () => routersLink() !== '',
      () => false,
    ),
  ]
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
): [values: Values, set: Store<Values>['set'], status: HashParamsStatus<Patch<Values>>] {
  const provided = useContext(AdapterContext)
  const { adapter = provided, history, debounce } = options
  const store = useMemo(
    () => ('set' in source ? source : createStore(source, { adapter, history, debounce })),
    [source, adapter, history, debounce],
  )
  const [{ values, issues }, ready] = useAddress(store, options.adopt)

  // A view that is defined in the component gives a new store on each render. The setter stays the same.
  const latest = useRef(store)
  useInsertionEffect(() => {
    latest.current = store
  })
  const set: Store<Values>['set'] = useCallback((changes, how) => latest.current.set(changes, how), [])

  // A link holds other views' keys too, so a component that makes one follows the whole address.
  const makesLinks = useRef(false)
  const { subscribe } = addressOf(store.adapter)
  const linked = useSyncExternalStore(
    subscribe,
    () => (makesLinks.current ? store.link() : ''),
    () => '',
  )
  const links = useMemo(() => {
    const linkBy =
      (kind: 'link' | 'href') =>
      (changes: Patch<Values> = {}): string => {
        makesLinks.current = true
        return pageLink(latest.current, kind, changes, ready)
      }
    return { link: linkBy('link'), href: linkBy('href') }
  }, [ready, linked])

  return [values, set, { ready, issues, ...links }]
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
  status: HashParamsStatus<Value | null>,
] {
  const view = useMemo(() => defineParams({ [key]: param }) as View<Record<string, Value>>, [key, param])
  const [values, set, status] = useHashParams(view, options)
  const setValue = useCallback(
    (next: unknown, how?: WriteOptions) =>
      set((last) => ({ [key]: typeof next === 'function' ? next(last[key]) : next }), how),
    [key, set],
  )
  const { link, href } = status
  const links = useMemo(() => {
    const changes = (value?: Value | null) => (value === undefined ? {} : { [key]: value })
    return {
      link: (value?: Value | null) => link(changes(value)),
      href: (value?: Value | null) => href(changes(value)),
    }
  }, [key, link, href])
  return [values[key] as Value, setValue, { ...status, ...links }]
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
