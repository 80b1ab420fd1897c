import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { dataApp } from './data.jsx'
import { declarativeApp } from './declarative.jsx'

const { VITE_MODE, VITE_ROUTER } = import.meta.env
const app = VITE_ROUTER === 'declarative' ? declarativeApp : dataApp

createRoot(document.getElementById('app')).render(<StrictMode>{app(VITE_MODE === 'hash')}</StrictMode>)
