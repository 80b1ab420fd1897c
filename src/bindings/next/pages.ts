export { HashParamsProvider } from './pages-router.js'
