// What a worker thread runs.
export { readPages as default } from './pages/read-page.js'
