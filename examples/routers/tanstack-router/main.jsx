import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  Link,
  Outlet,
  RouterProvider,
  useBlocker,
  useLoaderData,
  useRouter,
} from '@tanstack/react-router'
import { HashParamsProvider } from 'hpurl/tanstack-router'
import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { Lock, Refresh, Search } from '../shared/Search.jsx'
import { loadBirds } from '../shared/view.js'

const isHashMode = import.meta.env.VITE_MODE === 'hash'

const root = createRootRoute({
  component: () => (
    <HashParamsProvider>
      <Outlet />
    </HashParamsProvider>
  ),
})

const AnyLink = ({ to, ...props }) =>
  to[0] === '#' ? <Link to="." hash={to.slice(1)} {...props} /> : <Link to={to} {...props} />

function Page(props) {
  const [locked, setLocked] = useState(false)
  const router = useRouter()
  useBlocker({ shouldBlockFn: () => locked, enableBeforeUnload: false })
  return (
    <Search Link={AnyLink} navigate={(to) => router.navigate({ to })} {...props}>
      <Lock locked={locked} onChange={setLocked} />
      <Refresh loadedAt={useLoaderData({ strict: false })} onClick={() => router.invalidate()} />
    </Search>
  )
}

const page = (path, name, away) =>
  createRoute({
    getParentRoute: () => root,
    path,
    loader: loadBirds,
    component: () => <Page name={name} away={away} />,
  })

const router = createRouter({
  routeTree: root.addChildren([
    page('/', 'Home', isHashMode ? '/about?q=hawk' : '/about#?q=hawk'),
    page('/about', 'About', '/'),
  ]),
  history: isHashMode ? createHashHistory() : undefined,
  basepath: import.meta.env.BASE_URL,
  scrollRestoration: true,
})

createRoot(document.getElementById('app')).render(
  <StrictMode>
    <RouterProvider router={router} />
  </StrictMode>,
)
