import { startTransition, useEffect, useState } from 'react'
import { createListeners } from '../../store/listeners.js'

/** The longest wait. React holds transitions back during an action, which may be awaiting us. */
const PATIENCE = 100

/** Routers navigate in transitions, so an empty one of ours is shown together with any that has just begun. */
export interface TransitionProbe {
  /** Resolves when the probe has been shown, or has taken too long. */
  catchUp(): Promise<void>
  isPending(): boolean
  /** Calls `listener` when a probe has been shown. */
  subscribe(listener: () => void): () => void
}

function createProbe(render: (count: number) => void): TransitionProbe & { show(count: number): void } {
  const { subscribe, notify } = createListeners()
  let sent = 0
  let shown = 0
  return {
    subscribe,
    isPending: () => shown < sent,
    show(count) {
      shown = count
      notify()
    },
    catchUp: () =>
      new Promise((resolve) => {
        const done = (): void => {
          stop()
          clearTimeout(timer)
          resolve()
        }
        const stop = subscribe(done)
        const timer = setTimeout(done, PATIENCE)
        startTransition(() => render(++sent))
      }),
  }
}

/** Each probe renders the component that calls this, so it should have no children. */
export function useTransitionProbe(): TransitionProbe {
  const [count, setCount] = useState(0)
  const [probe] = useState(() => createProbe(setCount))
  useEffect(() => probe.show(count), [probe, count])
  return probe
}
