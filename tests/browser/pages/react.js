import { version } from 'react'
import { hydrateRoot } from 'react-dom/client'
import { app } from './react-app.js'

window.version = version
// React reports a mismatch on the console, and the tests look for errors.
console.error = (...args) => reportError(new Error(args.join(' ')))
hydrateRoot(document.querySelector('main'), app)
