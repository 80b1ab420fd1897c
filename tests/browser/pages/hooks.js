import { hydrateRoot } from 'react-dom/client'
import { app } from './hooks-app.js'

console.error = (...args) => reportError(new Error(args.join(' ')))
hydrateRoot(document.querySelector('main'), app)
