export { type CiteOptions, cite } from './cite.js'
export { follow, select } from './follow.js'
export type { DocumentOptions, Source, Target } from './types.js'
