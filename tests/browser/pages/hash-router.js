import { useHashParams, useReactRouterAdapter } from 'hpurl/react'
import { createElement as h } from 'react'
import { createRoot } from 'react-dom/client'
import { HashRouter, useLocation, useNavigate } from 'react-router'
import { view } from './view.js'

function Page() {
  const [navigate, location] = [useNavigate(), useLocation()]
  const [values, set] = useHashParams(view, { adapter: useReactRouterAdapter(navigate, location) })
  Object.assign(window, { go: navigate, store: { get: () => values, set } })
  return location.pathname + location.search
}

createRoot(document.querySelector('main')).render(h(HashRouter, null, h(Page)))
