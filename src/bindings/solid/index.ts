export { createHashParam, createHashParams, type HashParamsStatus } from './primitives.js'
export { HashParamsProvider } from './provider.js'
