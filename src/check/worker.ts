// What a worker thread runs.
export { readPages as default } from './formats/read-page.js'
