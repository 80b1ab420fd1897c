import { app } from './vue-app.js'

console.error = (...args) => reportError(new Error(args.join(' ')))
console.warn = console.error
app.mount('main')
