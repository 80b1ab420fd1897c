export {
  type HashStatus,
  useHashParam,
  useHashParams,
  useHashStatus,
  useSignedParams,
} from './composables.js'
export { hashParamsPlugin } from './plugin.js'
