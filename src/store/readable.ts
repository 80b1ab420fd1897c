/** A value that can be watched: Svelte's store contract, and what the bindings stand on. */
export interface Readable<Value> {
  /** The same object until something in it changes. */
  get(): Value
  /** Calls `listener` at once and on each change, and returns the way to stop. */
  subscribe(listener: (value: Value) => void): () => void
  /** @internal What a server renders, and so what hydration has to start from. */
  getOnServer(): Value
}

/** Turns "something may have changed" into calls for real changes only. */
export function watch<Value>(
  get: () => Value,
  onSignal: (check: () => void) => () => void,
  listener: (value: Value) => void,
): () => void {
  let seen: Value | undefined
  const check = (): void => {
    if (seen === get()) return
    seen = get()
    listener(seen)
  }
  const stop = onSignal(check)
  check()
  return stop
}
