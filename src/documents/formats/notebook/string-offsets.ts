import { SourceMap, type ToSource } from '../markdown/source-map.js'

/** Where each character of a JSON string, or of a list of strings when joined, is written. `json` is at `start`. */
export function stringOffsets(json: string, start: number): ToSource {
  const map = new SourceMap()
  let length = 0
  let runStart: number | undefined
  for (const { 0: mark, index } of json.matchAll(/"|\\u....|\\./g)) {
    const isQuote = mark === '"'
    if (runStart !== undefined) length += index - runStart + (isQuote ? 0 : 1)
    runStart = isQuote && runStart !== undefined ? undefined : index + mark.length
    if (runStart !== undefined) map.add(length, start + runStart)
  }
  return map.toSource
}
