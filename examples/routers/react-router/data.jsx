import { HashParamsProvider } from 'hpurl/react-router'
import { useState } from 'react'
import {
  createBrowserRouter,
  createHashRouter,
  Link,
  Outlet,
  RouterProvider,
  ScrollRestoration,
  useBlocker,
  useLoaderData,
  useNavigate,
  useRevalidator,
} from 'react-router'
import { Lock, Refresh, Search } from '../shared/Search.jsx'
import { loadBirds } from '../shared/view.js'

const Root = () => (
  <HashParamsProvider>
    <Outlet />
    <ScrollRestoration />
  </HashParamsProvider>
)

function Page(props) {
  const [locked, setLocked] = useState(false)
  const { revalidate } = useRevalidator()
  useBlocker(locked)
  return (
    <Search Link={Link} navigate={useNavigate()} {...props}>
      <Lock locked={locked} onChange={setLocked} />
      <Refresh loadedAt={useLoaderData()} onClick={revalidate} />
    </Search>
  )
}

export function dataApp(isHashMode) {
  const away = isHashMode ? '/about?q=hawk' : '/about#?q=hawk'
  const children = [
    { index: true, loader: loadBirds, element: <Page key="home" name="Home" away={away} /> },
    { path: 'about', loader: loadBirds, element: <Page key="about" name="About" away="/" /> },
  ]
  const routes = [{ path: '/', element: <Root />, hydrateFallbackElement: 'Loading', children }]
  const router = isHashMode
    ? createHashRouter(routes)
    : createBrowserRouter(routes, { basename: import.meta.env.VITE_BASENAME ?? import.meta.env.BASE_URL })
  return <RouterProvider router={router} />
}
