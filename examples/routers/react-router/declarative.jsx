import { HashParamsProvider } from 'hpurl/react-router'
import { BrowserRouter, HashRouter, Link, Route, Routes, useNavigate } from 'react-router'
import { Search } from '../shared/Search.jsx'

const Page = (props) => <Search Link={Link} navigate={useNavigate()} {...props} />

export function declarativeApp(isHashMode) {
  const Router = isHashMode ? HashRouter : BrowserRouter
  const away = isHashMode ? '/about?q=hawk' : '/about#?q=hawk'
  return (
    <Router basename={import.meta.env.VITE_BASENAME ?? import.meta.env.BASE_URL}>
      <HashParamsProvider>
        <Routes>
          <Route index element={<Page key="home" name="Home" away={away} />} />
          <Route path="about" element={<Page key="about" name="About" away="/" />} />
        </Routes>
      </HashParamsProvider>
    </Router>
  )
}
