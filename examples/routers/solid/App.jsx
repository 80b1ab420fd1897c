import { HashRouter, Route, Router } from '@solidjs/router'
import { HashParamsProvider } from 'hpurl/solid'
import { Suspense } from 'solid-js'
import { order, view } from '../shared/view.js'
import { Search } from './Search.jsx'

const Root = (props) => (
  <HashParamsProvider adopt={[view, order]}>
    <Suspense>{props.children}</Suspense>
  </HashParamsProvider>
)

/** `url` is the request's, on a server. */
export function App({ isHashMode, url }) {
  const AppRouter = isHashMode ? HashRouter : Router
  const base = isHashMode ? '' : import.meta.env.BASE_URL.replace(/\/$/, '')
  const Home = () => <Search name="Home" here="/" away={isHashMode ? '/about?q=hawk' : '/about#?q=hawk'} />
  const About = () => <Search name="About" here="/about" away="/" />
  return (
    <AppRouter url={url} base={base} root={Root} scrollRestoration>
      <Route path="/" component={Home} />
      <Route path="/about" component={About} />
    </AppRouter>
  )
}
