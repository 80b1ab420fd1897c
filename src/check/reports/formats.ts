import type { Report } from '../types.js'
import { github } from './github.js'
import { junit } from './junit.js'
import { sarif } from './sarif.js'
import { text } from './text.js'

const json = (report: Report): string[] => [JSON.stringify(report)]

/** Each gives a report's lines, escaped for its own syntax. Making them safe for a terminal is left to the writer. */
export const FORMATS = { text, json, github, sarif, junit }

export type FormatName = keyof typeof FORMATS
