declare global {
  interface SymbolConstructor {
    /** What RxJS and other libraries of observables look for. It exists only where a polyfill has added it. */
    readonly observable: symbol
  }
}

type Listener<Value> = (value: Value) => void

/** Call it, or its `unsubscribe`, to stop. */
export type Stop = (() => void) & { unsubscribe(): void }

/** A value that can be watched: Svelte's store contract, an observable, and what the bindings stand on. */
export interface Readable<Value> {
  /** The same object until something in it changes. */
  get(): Value
  /** Calls `listener`, or an observer's `next`, at once and on each change. Returns the way to stop. */
  subscribe(observer: { next?: Listener<Value> | undefined }): Stop
  subscribe(listener: Listener<Value>): Stop
  [Symbol.observable](): { subscribe(observer: { next?: Listener<Value> | undefined }): Stop }
  /** @internal What a server renders, and so what hydration has to start from. */
  getOnServer(): Value
}

/** `onSignal` says when the value may have changed. Listeners are called for real changes only. */
export function readable<Value>(
  get: () => Value,
  getOnServer: () => Value,
  onSignal: (check: () => void) => () => void,
): Readable<Value> {
  const subscribe = (listener: Listener<Value> | { next?: Listener<Value> | undefined }): Stop => {
    let seen: Value | undefined
    const check = (): void => {
      if (seen === get()) return
      seen = get()
      if (typeof listener === 'function') listener(seen)
      else listener.next?.(seen)
    }
    const unsubscribe = onSignal(check)
    check()
    return Object.assign(() => unsubscribe(), { unsubscribe })
  }
  const interop = { [Symbol.observable ?? '@@observable']: () => ({ subscribe }) }
  return { ...interop, get, getOnServer, subscribe } as Readable<Value>
}
