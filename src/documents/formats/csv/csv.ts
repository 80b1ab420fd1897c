import { once } from '../../once.js'
import type { Content, Reader } from '../../reader.js'
import { citeInTable } from './cite.js'
import { selectIn } from './select.js'
import { tableOf } from './table.js'

export function readTable(content: Content, usualDelimiter: string): Reader {
  const table = once(() => tableOf(content, usualDelimiter))
  return {
    follow(readings) {
      const reading = readings.find((candidate) => candidate.kind === 'csv')
      return reading && selectIn(table(), reading, content)
    },
    cite: (quote) => citeInTable(table(), quote, content),
  }
}

export const read = (content: Content): Reader => readTable(content, ',')
