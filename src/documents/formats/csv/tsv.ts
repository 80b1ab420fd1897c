import type { Content, Reader } from '../../reader.js'
import { readTable } from './csv.js'

export const read = (content: Content): Reader => readTable(content, '\t')
