import type { Report } from '../types.js'

/** The pieces of one line. A report may be longer than the longest string. */
export function* json(report: Report): Generator<string> {
  let lead = '{'
  for (const [name, value] of Object.entries(report)) {
    if (value === undefined) continue
    yield `${lead}${JSON.stringify(name)}:`
    lead = ','
    if (!Array.isArray(value)) yield JSON.stringify(value)
    else {
      yield '['
      for (const [index, item] of value.entries()) yield (index > 0 ? ',' : '') + JSON.stringify(item)
      yield ']'
    }
  }
  yield '}'
}
