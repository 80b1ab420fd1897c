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
  useNavigate,
  useRouter,
  useSearch,
} from '@tanstack/react-router'
import { HashParamsProvider } from 'hpurl/tanstack-router'
import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { Lock, Prompt, Refresh, Search, Tabs } from '../shared/Search.jsx'
import { loadBirds, order, otherTab } from '../shared/view.js'

// To try hash mode, add data-mode="hash" to <html>.
const isHashMode = document.documentElement.dataset.mode === 'hash'

const root = createRootRoute({
  component: () => (
    <HashParamsProvider adopt={[order]}>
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
  const [asks, setAsks] = useState(false)
  const { proceed } = useBlocker({ shouldBlockFn: () => asks, enableBeforeUnload: false, withResolver: true })
  const navigate = useNavigate()
  const { tab } = useSearch({ strict: false })
  const toggle = () => navigate({ to: '.', search: (search) => ({ ...search, tab: otherTab(search.tab) }) })
  return (
    <Search Link={AnyLink} navigate={(to, options) => navigate({ to, ...options })} {...props}>
      <Lock locked={locked} onChange={setLocked} />
      <Refresh loadedAt={useLoaderData({ strict: false })} onClick={() => router.invalidate()} />
      <Prompt asks={asks} onChange={setAsks} onProceed={proceed} />
      <Tabs tab={tab} onToggle={toggle}>
        <Link id="tabs" to="." search={{ tab: (tab ?? 1) + 1 }}>
          Next tab
        </Link>
      </Tabs>
    </Search>
  )
}

const page = (path, name, away) =>
  createRoute({
    getParentRoute: () => root,
    path,
    loader: loadBirds,
    component: () => <Page name={name} here={path} away={away} />,
  })

const router = createRouter({
  routeTree: root.addChildren([
    page('/', 'Home', isHashMode ? '/about?q=hawk' : '/about#?q=hawk'),
    page('/about', 'About', '/'),
  ]),
  history: isHashMode ? createHashHistory() : undefined,
  basepath: isHashMode ? '/' : import.meta.env.BASE_URL,
  scrollRestoration: true,
})

createRoot(document.getElementById('app')).render(
  <StrictMode>
    <RouterProvider router={router} />
  </StrictMode>,
)
