export interface Listeners {
  /** Returns the way to stop. */
  subscribe(listener: () => void): () => void
  notify(): void
}

export function createListeners(): Listeners {
  const listeners = new Set<() => void>()
  return {
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    notify() {
      for (const listener of listeners) {
        try {
          listener()
        } catch (error) {
          // Reported as an event listener's error is, without stopping a write or the other listeners.
          Promise.reject(error)
        }
      }
    },
  }
}

/** One way to stop, out of several. */
export const stopAll =
  (...stops: (() => void)[]) =>
  (): void => {
    for (const stop of stops) stop()
  }
