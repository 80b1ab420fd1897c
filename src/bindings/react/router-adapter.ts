import { useState } from 'react'
import type { Adapter } from '../../store/adapter.js'
import { adapterForReactRouter, type ReactRouter } from '../../store/adapters/react-router.js'
import { useRouterHooks } from './router-hooks.js'

/**
 * An adapter for React Router's `<HashRouter>`, which has no router object for `reactRouterAdapter`.
 * Call it once, above the components that use it, and hand it down. `hpurl/react-router` has a provider that
 * needs no handing down.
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
  const hooks = useRouterHooks({ navigate, location })
  const [adapter] = useState(() => {
    const router: ReactRouter = {
      get state() {
        return hooks.current()
      },
      navigate: (to, options) => hooks.current().navigate(to, options),
    }
    return adapterForReactRouter(router, hooks.subscribe)
  })
  return adapter
}
