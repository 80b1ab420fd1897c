export interface Value {
  value: unknown
  /** How it was taken, to end a sentence with. */
  how: string
}

const withoutSpacing = (json: string): string => json.replace(/("(?:[^"\\]|\\.)*")|\s+/gs, '$1')

/** JSON only if it would come back as it was typed: 1.10 and 1790123456789012345 would not. */
export function valueOfText(text: string): Value {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    return { value: text, how: 'as text' }
  }
  return typeof value !== 'string' && JSON.stringify(value) === withoutSpacing(text)
    ? { value, how: 'as JSON' }
    : { value: text, how: 'as text, because JSON would round or respell a part of it' }
}

export const textOfValue = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2)
