export { read } from './csv.js'
