export { type PackOptions, pack, unpack } from './pack.js'
export { packed } from './packed.js'
