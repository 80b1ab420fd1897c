export { setUpHashParams } from './set-up.js'
