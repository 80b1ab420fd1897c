export { provideHashParams } from './provide.js'
export { type HashSignal, injectHashParam, injectHashParams } from './signals.js'
