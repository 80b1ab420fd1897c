import { useEffect, useRef, useState } from 'react'
import type { Adapter } from '../../store/adapter.js'
import { type ReactRouter, reactRouterAdapter } from '../../store/router-adapters.js'

/**
 * An adapter for React Router's `<HashRouter>`, which has no router object for `reactRouterAdapter`.
 * Call it once, above the components that use it, and hand it down.
 *
 * @example
 * import { useLocation, useNavigate } from 'react-router'
 * const view = defineParams({ page: integer({ default: 1 }) })
 * function Page() {
 *   const adapter = useReactRouterAdapter(useNavigate(), useLocation())
 *   const [{ page }] = useHashParams(view, { adapter })
 *   return <p>{page}</p>
 * }
 */
export function useReactRouterAdapter(
  navigate: ReactRouter['navigate'],
  location: { state: unknown },
): Adapter {
  const latest = useRef({ navigate, location })
  const [listeners] = useState(() => new Set<() => void>())
  useEffect(() => {
    latest.current = { navigate, location }
    for (const listener of listeners) listener()
  }, [navigate, location, listeners])

  const [adapter] = useState(() =>
    reactRouterAdapter({
      get state() {
        return latest.current
      },
      navigate: (to, options) => latest.current.navigate(to, options),
      subscribe(listener) {
        listeners.add(listener)
        return () => listeners.delete(listener)
      },
    }),
  )
  return adapter
}
