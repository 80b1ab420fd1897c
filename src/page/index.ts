export { type Revealed, type RevealOptions, reveal } from './reveal.js'
export { linkToSelection } from './selection.js'
