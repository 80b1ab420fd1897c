import type { Report } from '../types.js'
import { github } from './github.js'
import { json } from './json.js'
import { junit } from './junit.js'
import { sarif } from './sarif.js'
import { type ReportOptions, text } from './text.js'

export interface Format {
  /** They are escaped for the format's own syntax. Making them safe for a terminal is left to the writer. */
  pieces(report: Report, options: ReportOptions): Iterable<string>
  /** Whether the pieces make one line, and are not a line each. */
  isOneLine?: boolean
}

export const FORMATS = {
  text: { pieces: text },
  json: { pieces: json, isOneLine: true },
  github: { pieces: github },
  sarif: { pieces: sarif },
  junit: { pieces: junit },
} satisfies Record<string, Format>

export type FormatName = keyof typeof FORMATS
