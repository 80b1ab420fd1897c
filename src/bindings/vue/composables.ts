import {
  computed,
  getCurrentInstance,
  getCurrentScope,
  hasInjectionContext,
  inject,
  onMounted,
  onScopeDispose,
  type Ref,
  shallowRef,
} from 'vue'
import type { Issue } from '../../schema/field.js'
import { type Definition, defineParams, type Patch, type ValueOf, type View } from '../../schema/view.js'
import { addressOf } from '../../store/address.js'
import { adopt, foresee } from '../../store/adoption.js'
import { pageLink } from '../../store/connection.js'
import type { Readable } from '../../store/readable.js'
import type { SignedState, SignedStore } from '../../store/signed-store.js'
import { createStore, type Store, type StoreOptions } from '../../store/store.js'
import { ADAPTER } from './adapter-key.js'

type Options = StoreOptions & { onError?: (error: unknown) => void }

/** A ref that also takes `null`, to clear its key. */
interface HashRef<Value> extends Ref<Value> {
  get value(): Value
  set value(next: Value | null | undefined)
}

/** Runs `start` now, or after mounting if the component must first render what the server did. Says if it waits. */
function whenHydrated(start: () => () => void): boolean {
  let stop: (() => void) | undefined
  // A component that already has an element is hydrating.
  const instance = getCurrentInstance()
  const waits = Boolean(instance && (instance.vnode.el || !globalThis.window))
  if (waits) onMounted(() => (stop = start()))
  else stop = start()
  if (getCurrentScope()) onScopeDispose(() => stop?.())
  return waits
}

function useReadable<Value>(store: Readable<Value>): Ref<Value> {
  const state = shallowRef() as Ref<Value>
  if (whenHydrated(() => store.subscribe((value) => (state.value = value)))) state.value = store.getOnServer()
  return state
}

function useStore<Values>(source: View<Values> | Store<Values>, options?: StoreOptions): Store<Values> {
  if ('set' in source) return source
  const adapter = options?.adapter ?? (hasInjectionContext() ? inject(ADAPTER, undefined) : undefined)
  const store = createStore(source, { ...options, adapter, adopt: false })
  if (options?.adopt) {
    // Children mount first, and must not take the old link's defaults for its values.
    foresee([source], store.adapter)
    whenHydrated(() => {
      adopt([source], store.adapter)
      return () => {}
    })
  }
  return store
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
  options?: Options,
): { [Name in keyof Values]: HashRef<Values[Name]> } {
  const store = useStore(source, options)
  const state = useReadable(store)
  const refs = store.view.fields.map(({ name }) => [
    name,
    computed({
      get: () => state.value[name as keyof Values],
      set: (value) => store.set({ [name]: value } as Patch<Values>).catch(options?.onError),
    }),
  ])
  return Object.fromEntries(refs)
}

/**
 * One key's value as a writable ref. `null` clears it.
 *
 * @example
 * const q = useHashParam('q', string({ default: '' }))
 * q.value = 'owl'
 */
export function useHashParam<Param extends Definition>(
  key: string,
  param: Param,
  options?: Options,
): HashRef<ValueOf<Param>> {
  return useHashParams(defineParams({ [key]: param }), options)[key] as Ref<ValueOf<Param>>
}

/**
 * What is known of a view besides its values.
 *
 * @example
 * const shouldFetch = ({ ready }: HashStatus<{ page: number }>) => ready.value
 */
export interface HashStatus<Values> {
  /** `false` while the values are only the defaults: on the server and during hydration. */
  ready: Readonly<Ref<boolean>>
  /** The parameters that could not be read, and so have their defaults. */
  issues: Readonly<Ref<Issue[]>>
  /** The values once the address has them. Fetch with these, and a debounced search fetches once. */
  settled: Readonly<Ref<Values>>
  /** The current link with these changes, for `<RouterLink>` or `push`. Reactive. */
  link(changes?: Patch<Values> | null): string
  /** The whole URL with these changes, to share. Reactive. */
  href(changes?: Patch<Values> | null): string
}

/**
 * Whether a view's values are the address's yet, which have settled, what could not be read, and links to other state.
 *
 * @example
 * const { ready, issues, link } = useHashStatus(defineParams({ page: integer({ default: 1 }) }))
 * const next = () => link({ page: 2 })
 */
export function useHashStatus<Values>(
  source: View<Values> | Store<Values>,
  options?: Pick<StoreOptions, 'adapter'>,
): HashStatus<Values> {
  const store = useStore(source, options)
  const settled = useReadable(store.settled)
  const issues = shallowRef<Issue[]>([])
  /** Counts changes of the address, from 1 once it is known. */
  const version = shallowRef(0)
  const follow = (): void => {
    issues.value = store.issues()
    version.value++
  }
  whenHydrated(() => {
    follow()
    return addressOf(store.adapter).subscribe(follow)
  })
  return {
    ready: computed(() => version.value > 0),
    issues: computed(() => issues.value),
    settled: computed(() => settled.value),
    link: (changes = {}) => pageLink(store, 'link', changes, version.value > 0),
    href: (changes = {}) => pageLink(store, 'href', changes, version.value > 0),
  }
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
