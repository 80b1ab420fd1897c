import { HashParamsProvider } from 'hpurl/react-router'
import { BrowserRouter, HashRouter, Link, Route, Routes, useNavigate } from 'react-router'
import { Search } from '../shared/Search.jsx'
import { order } from '../shared/view.js'
import { SearchTabs } from './SearchTabs.jsx'

const Page = (props) => (
  <Search Link={Link} navigate={useNavigate()} {...props}>
    <SearchTabs />
  </Search>
)

export function declarativeApp(isHashMode, basename) {
  const Router = isHashMode ? HashRouter : BrowserRouter
  const away = isHashMode ? '/about?q=hawk' : '/about#?q=hawk'
  return (
    <Router basename={isHashMode ? undefined : basename}>
      <HashParamsProvider adopt={[order]}>
        <Routes>
          <Route index element={<Page key="home" name="Home" here="/" away={away} />} />
          <Route path="about" element={<Page key="about" name="About" here="/about" away="/" />} />
        </Routes>
      </HashParamsProvider>
    </Router>
  )
}
