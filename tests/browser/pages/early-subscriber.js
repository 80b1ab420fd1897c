import { createStore, reactRouterAdapter } from 'hpurl/store'
import { createElement as h, startTransition } from 'react'
import { createRoot } from 'react-dom/client'
import { createHashRouter, RouterProvider } from 'react-router'
import { view } from './view.js'

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const router = createHashRouter([
  { path: '/', loader: () => pause(10), element: 'page', hydrateFallbackElement: 'fallback' },
])
createStore(view, { adapter: reactRouterAdapter(router) }).subscribe(() => {})

/** The loader ends between the provider's render and its subscription. */
function Slow() {
  for (const end = performance.now() + 30; performance.now() < end; );
  return null
}
const app = [h(RouterProvider, { key: 1, router }), h(Slow, { key: 2 }), h(Slow, { key: 3 })]
startTransition(() => createRoot(document.querySelector('main')).render(app))
