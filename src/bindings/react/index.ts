export { useHashParams, useSignedParams } from './hooks.js'
export { useReactRouterAdapter } from './router.js'
