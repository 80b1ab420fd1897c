import {
  computed,
  DestroyRef,
  Injector,
  inject,
  type Signal,
  signal,
  untracked,
  type WritableSignal,
} from '@angular/core'
import { Router, type UrlTree } from '@angular/router'
import type { Issue } from '../../schema/field.js'
import { type Definition, defineParams, type Patch, type ValueOf, type View } from '../../schema/view.js'
import { addressOf, type WriteOptions } from '../../store/address.js'
import { createStore, type Store, type StoreOptions } from '../../store/store.js'
import { ADAPTER } from './adapter-token.js'

type Options = StoreOptions & {
  /** For a call outside an injection context. */
  injector?: Injector | undefined
}

/**
 * A writable signal whose value lives in the address. `Change` is what it can be set to.
 *
 * @example
 * const nextPage = (page: HashSignal<number>) => page.update((last) => last + 1, { history: 'push' })
 */
export interface HashSignal<Value, Change = Value> extends WritableSignal<Value> {
  /** Changes the value at once, and resolves as a store's `set` does. `null` clears. */
  set(change: Value | Change | null, options?: WriteOptions): Promise<boolean>
  update(change: (value: Value) => Value | Change | null, options?: WriteOptions): Promise<boolean>
  /** The value once the address has it. Fetch with this, and a debounced search fetches once. */
  readonly settled: Signal<Value>
  /** The parameters that could not be read, and so have their defaults. */
  readonly issues: Signal<Issue[]>
  /** The current link with this change, for `routerLink` or `navigateByUrl`. Reactive. */
  link(change?: Change | null): UrlTree
  /** The whole URL with this change, to share. Reactive. */
  href(change?: Change | null): string
}

/** The signal for the part of a view that `select` reads and `patchOf` writes. */
function hashSignal<Values, Value, Change>(
  source: View<Values> | Store<Values>,
  options: Options | undefined,
  select: (values: Values) => Value,
  patchOf: (change: Value | Change | null) => Patch<Values> | null,
): HashSignal<Value, Change> {
  const injector = options?.injector ?? inject(Injector)
  const adapter = options?.adapter ?? injector.get(ADAPTER, null) ?? undefined
  const store = 'set' in source ? source : createStore(source, { ...options, adapter })

  // Taken at each signal and not on demand: on Back the address changes while the old page is still shown.
  const snapshot = () => ({ values: store.get(), settled: store.settled.get(), issues: store.issues() })
  const current = signal(snapshot())
  const stop = addressOf(store.adapter).subscribe(() => untracked(() => current.set(snapshot())))
  injector.get(DestroyRef).onDestroy(stop)

  const linkBy = (kind: 'link' | 'href', change?: Change | null): string => {
    current()
    return store[kind](change === undefined ? {} : patchOf(change))
  }
  const value = computed(() => select(current().values))
  const members: Pick<HashSignal<Value, Change>, keyof HashSignal<Value> & string> = {
    set: (change, how) => store.set(patchOf(change), how),
    update: (change, how) => untracked(() => store.set((values) => patchOf(change(select(values))), how)),
    asReadonly: () => computed(value),
    settled: computed(() => select(current().settled)),
    issues: computed(() => current().issues),
    link: (change) => injector.get(Router).parseUrl(linkBy('link', change)),
    href: (change) => linkBy('href', change),
  }
  return Object.assign(value, members) as HashSignal<Value, Change>
}

/**
 * A view's values as one writable signal. `set` takes some of them, and the others stay.
 *
 * @example
 * class Search {
 *   params = injectHashParams(defineParams({ q: string({ default: '' }), page: integer({ default: 1 }) }))
 *   find = (q: string) => this.params.set({ q, page: null })
 * }
 */
export function injectHashParams<Values>(
  source: View<Values> | Store<Values>,
  options?: Options,
): HashSignal<Values, Patch<Values>> {
  return hashSignal<Values, Values, Patch<Values>>(
    source,
    options,
    (values) => values,
    (changes) => changes,
  )
}

/**
 * One key's value as a writable signal, fit for `[(ngModel)]`. `null` clears it.
 *
 * @example
 * class Pager {
 *   page = injectHashParam('page', integer({ default: 1 }), { history: 'push' })
 *   next = () => this.page.update((page) => page + 1)
 * }
 */
export function injectHashParam<Param extends Definition, Value = ValueOf<Param>>(
  key: string,
  param: Param,
  options?: Options,
): HashSignal<Value> {
  return hashSignal<Record<string, Value>, Value, Value>(
    defineParams({ [key]: param }) as View<Record<string, Value>>,
    options,
    (values) => values[key] as Value,
    (value) => ({ [key]: value }),
  )
}
