import { debounce, useQueryStates } from 'nuqs'
import { useEffect, useState } from 'react'

export function useHashParams(view) {
  const [values, setValues] = useQueryStates(view)
  const [ready, setReady] = useState(false)
  useEffect(() => setReady(true), [])
  const set = (changes, { history, debounce: pause } = {}) =>
    setValues(changes, { history, limitUrlUpdates: pause && debounce(pause) })
  return [values, set, { ready, link: (changes) => `?${new URLSearchParams(changes)}` }]
}
