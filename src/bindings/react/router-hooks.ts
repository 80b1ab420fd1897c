import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { AnyView } from '../../schema/view.js'
import { createListeners } from '../../store/listeners.js'

export interface RouterProviderProps {
  /** Views whose keys move from an old `?q=owl` to the fragment, before any child reads. */
  adopt?: readonly AnyView[] | undefined
  children?: ReactNode
}

/** A router's hooks, for code outside React: their newest values, and a signal after each render that shows them. */
export interface RouterHooks<Values> {
  current(): Values
  subscribe(listener: () => void): () => void
  /** Resolves after the next render. */
  rendered(): Promise<void>
}

export function useRouterHooks<Values>(values: Values): RouterHooks<Values> {
  const latest = useRef(values)
  const [listeners] = useState(createListeners)
  useEffect(() => {
    latest.current = values
    listeners.notify()
  })
  const [hooks] = useState<RouterHooks<Values>>({
    current: () => latest.current,
    subscribe: listeners.subscribe,
    rendered: () =>
      new Promise((resolve) => {
        const stop = listeners.subscribe(() => resolve(stop()))
      }),
  })
  return hooks
}
