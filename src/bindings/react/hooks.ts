import { useMemo, useSyncExternalStore } from 'react'
import type { View } from '../../schema/view.js'
import type { Readable } from '../../store/readable.js'
import type { SignedState, SignedStore } from '../../store/signed-store.js'
import { createStore, type Store, type StoreOptions } from '../../store/store.js'

const useReadable = <Value>(store: Readable<Value>): Value =>
  useSyncExternalStore(store.subscribe, store.get, store.getOnServer)

/**
 * A view's values and their setter. The component renders only when one of the view's keys changes.
 * Define the view, or a store, outside the component.
 *
 * @example
 * const view = defineParams({ q: string({ default: '' }) })
 * function Search() {
 *   const [{ q }, set] = useHashParams(view)
 *   return <input value={q} onChange={(event) => set({ q: event.target.value })} />
 * }
 */
export function useHashParams<Values>(
  source: View<Values> | Store<Values>,
  { adapter, history, debounce }: StoreOptions = {},
): [values: Values, set: Store<Values>['set']] {
  const store = useMemo(
    () => ('set' in source ? source : createStore(source, { adapter, history, debounce })),
    [source, adapter, history, debounce],
  )
  return [useReadable(store), store.set]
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
export const useSignedParams = <Values>(store: SignedStore<Values>): SignedState<Values> => useReadable(store)
