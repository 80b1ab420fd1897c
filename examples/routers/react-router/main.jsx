import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { dataApp } from './data.jsx'
import { declarativeApp } from './declarative.jsx'

// To try another, add data-mode="hash" or data-router="declarative" to <html>.
const { mode, router, basename = import.meta.env.BASE_URL } = document.documentElement.dataset
const app = router === 'declarative' ? declarativeApp : dataApp

createRoot(document.getElementById('app')).render(<StrictMode>{app(mode === 'hash', basename)}</StrictMode>)
