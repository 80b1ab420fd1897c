import { useEffect, useRef, useState } from 'react'
import { callEach } from '../../store/readable.js'

/** A router's hooks, for code outside React: their newest values, and a signal after each render that shows them. */
export interface RouterHooks<Values> {
  current(): Values
  subscribe(listener: () => void): () => void
}

export function useRouterHooks<Values>(values: Values): RouterHooks<Values> {
  const latest = useRef(values)
  const [listeners] = useState(() => new Set<() => void>())
  useEffect(() => {
    latest.current = values
    callEach([...listeners])
  })
  const [hooks] = useState<RouterHooks<Values>>({
    current: () => latest.current,
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  })
  return hooks
}
