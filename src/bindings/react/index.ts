'use client'

export { type HashParamsStatus, useHashParam, useHashParams, useSignedParams } from './hooks.js'
export { HashParamsProvider } from './provider.js'
export { useReactRouterAdapter } from './router-adapter.js'
