import {
  computed,
  getCurrentInstance,
  getCurrentScope,
  onMounted,
  onScopeDispose,
  type Ref,
  shallowRef,
} from 'vue'
import type { Patch, View } from '../../schema/view.js'
import type { Readable } from '../../store/readable.js'
import type { SignedState, SignedStore } from '../../store/signed-store.js'
import { createStore, type Store, type StoreOptions } from '../../store/store.js'

function useReadable<Value>(store: Readable<Value>): Ref<Value> {
  const state = shallowRef(store.getOnServer()) as Ref<Value>
  let stop: (() => void) | undefined
  const start = (): void => {
    stop = store.subscribe((value) => {
      state.value = value
    })
  }
  // A component that already has an element is hydrating, and must first render what the server did.
  const instance = getCurrentInstance()
  if (instance && (instance.vnode.el || !globalThis.window)) onMounted(start)
  else start()
  if (getCurrentScope()) onScopeDispose(() => stop?.())
  return state
}

/**
 * A view's values as writable refs, fit for `v-model`. A value that cannot be written leaves its ref as it
 * was and goes to `onError`, or else becomes an unhandled rejection.
 *
 * @example
 * const { q, page } = useHashParams(defineParams({ q: string({ default: '' }), page: integer({ default: 1 }) }))
 * q.value = 'owl'
 */
export function useHashParams<Values>(
  source: View<Values> | Store<Values>,
  options?: StoreOptions & { onError?: (error: unknown) => void },
): { [Name in keyof Values]: Ref<Values[Name]> } {
  const store = 'set' in source ? source : createStore(source, options)
  const state = useReadable(store)
  const refs = Object.keys(state.value as object).map((name) => [
    name,
    computed({
      get: () => state.value[name as keyof Values],
      set: (value) => store.set({ [name]: value } as Patch<Values>).catch(options?.onError),
    }),
  ])
  return Object.fromEntries(refs)
}

/**
 * The state of a signed store: pending, verified with values, or failed with an error.
 *
 * @example
 * declare const invite: SignedStore<{ team: string }>
 * const state = useSignedParams(invite)
 * console.log(state.value.status)
 */
export function useSignedParams<Values>(store: SignedStore<Values>): Readonly<Ref<SignedState<Values>>> {
  const state = useReadable(store)
  return computed(() => state.value)
}
