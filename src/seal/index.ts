export { generateSealKey, type SealKey } from './key.js'
export { type SealOptions, seal, type UnsealOptions, unseal } from './seal.js'
