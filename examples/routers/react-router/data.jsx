import { HashParamsProvider } from 'hpurl/react-router'
import { useState } from 'react'
import {
  createBrowserRouter,
  createHashRouter,
  Form,
  Link,
  Outlet,
  RouterProvider,
  redirect,
  ScrollRestoration,
  useActionData,
  useBlocker,
  useFetcher,
  useLoaderData,
  useNavigate,
  useRevalidator,
} from 'react-router'
import { Lock, Prompt, Refresh, Search, Submit } from '../shared/Search.jsx'
import { loadBirds, order, saveBird } from '../shared/view.js'
import { SearchTabs } from './SearchTabs.jsx'

const Root = () => (
  <HashParamsProvider adopt={[order]}>
    <Outlet />
    <ScrollRestoration />
  </HashParamsProvider>
)

async function action({ request }) {
  const result = await saveBird()
  return (await request.formData()).has('redirect') ? redirect('/') : result
}

function Page(props) {
  const [locked, setLocked] = useState(false)
  const { revalidate } = useRevalidator()
  const [asks, setAsks] = useState(false)
  const blocker = useBlocker(locked || asks)
  const fetcher = useFetcher()
  return (
    <Search Link={Link} navigate={useNavigate()} {...props}>
      <Lock locked={locked} onChange={setLocked} />
      <Refresh loadedAt={useLoaderData()} onClick={revalidate} />
      <Prompt asks={asks} onChange={setAsks} onProceed={blocker.proceed} />
      <SearchTabs />
      <Form method="post">
        <Submit error={useActionData()?.error} />
      </Form>
      <button
        id="fetcher"
        type="button"
        onClick={() => fetcher.submit({ redirect: 'yes' }, { method: 'post' })}
      >
        Save and return, by a fetcher
      </button>
    </Search>
  )
}

export function dataApp(isHashMode, basename) {
  const away = isHashMode ? '/about?q=hawk' : '/about#?q=hawk'
  const children = [
    { index: true, loader: loadBirds, action, element: <Page key="home" name="Home" here="/" away={away} /> },
    { path: 'about', loader: loadBirds, element: <Page key="about" name="About" here="/about" away="/" /> },
  ]
  const routes = [{ path: '/', element: <Root />, hydrateFallbackElement: 'Loading', children }]
  const router = isHashMode ? createHashRouter(routes) : createBrowserRouter(routes, { basename })
  return <RouterProvider router={router} />
}
