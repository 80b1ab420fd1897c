import { createStore, reactRouterAdapter } from 'hpurl/store'
import { createElement as h } from 'react'
import { createRoot } from 'react-dom/client'
import { createBrowserRouter, createHashRouter, RouterProvider, useBlocker, useLocation } from 'react-router'
import { view } from './view.js'

function Page() {
  const { pathname, search } = useLocation()
  useBlocker(() => window.blocked)
  return pathname + search
}

const create = location.search ? createBrowserRouter : createHashRouter
const router = create([{ path: '*', element: h(Page) }])
window.store = createStore(view, { adapter: reactRouterAdapter(router) })
window.go = (path) => router.navigate(path)
createRoot(document.querySelector('main')).render(h(RouterProvider, { router }))
