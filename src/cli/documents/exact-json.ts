import { safeJson, safeLine } from '../io/terminal.js'

const STRING_OR_SPACE = /("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g

/** A value as JSON on one line. If `source` is JSON for the same value, its numbers keep their digits. */
export function exactJson(value: unknown, source: string): string {
  const json = safeJson(value)
  try {
    return safeJson(JSON.parse(source)) === json ? safeLine(source.replace(STRING_OR_SPACE, '$1')) : json
  } catch {
    return json
  }
}
