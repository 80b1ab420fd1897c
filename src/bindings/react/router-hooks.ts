import { useEffect, useRef, useState } from 'react'
import { createListeners } from '../../store/listeners.js'

/** A router's hooks, for code outside React: their newest values, and a signal after each render that shows them. */
export interface RouterHooks<Values> {
  current(): Values
  subscribe(listener: () => void): () => void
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
  })
  return hooks
}
