import { HashParamsProvider } from 'hpurl/react-router'
import { BrowserRouter, HashRouter, Link, Route, Routes } from 'react-router'
import { Search } from '../shared/Search.jsx'

export function declarativeApp(isHashMode) {
  const Router = isHashMode ? HashRouter : BrowserRouter
  const away = isHashMode ? '/about?q=hawk' : '/about#?q=hawk'
  return (
    <Router basename={import.meta.env.BASE_URL}>
      <HashParamsProvider>
        <Routes>
          <Route index element={<Search key="home" name="Home" Link={Link} away={away} />} />
          <Route path="about" element={<Search key="about" name="About" Link={Link} away="/" />} />
        </Routes>
      </HashParamsProvider>
    </Router>
  )
}
