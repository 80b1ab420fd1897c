import { HpurlError, reasonOf } from '../base/error.js'
import { fail, type Param } from './param.js'

/**
 * A parameter that could not be read, and so has its default.
 *
 * @example
 * const issue: Issue = { name: 'page', key: 'p', raw: '2abc', reason: 'expected an integer' }
 */
export interface Issue {
  name: string
  key: string
  /** The parameter's text; the items of a list are joined by commas. */
  raw: string
  reason: string
}

/** A parameter in its place in a view. */
export interface Field {
  name: string
  key: string
  /** The value in these texts. If there is none, the default, and the reason goes to `issues`. */
  decode(texts: readonly string[] | undefined, issues?: Issue[]): unknown
  /** No texts for `undefined` and for the default. With `mayWait`, a costly value is only checked: `undefined`. */
  encode(value: unknown, mayWait?: boolean): string[] | undefined
}

export function fieldOf(name: string, param: Param<unknown>): Field {
  const key = param.key ?? name
  // A default may lie outside what can be written: '' beside `min: 1`, say.
  let defaultTexts: string | undefined
  try {
    if (param.default !== undefined) defaultTexts = JSON.stringify(param.write(param.default))
  } catch {
    // Then only the default itself is left out.
  }

  return {
    name,
    key,
    decode(texts, issues) {
      try {
        if (texts?.length) return param.read(texts)
      } catch (error) {
        issues?.push({ name, key, raw: `${texts}`, reason: reasonOf(error) })
      }
      return param.default
    },
    encode(value, mayWait) {
      if (value === undefined || value === param.default) return []
      try {
        if (mayWait && param.precheck?.(value)) return undefined
        const texts = param.write(value)
        if (texts.some((text) => !text.isWellFormed())) fail('not well-formed')
        return JSON.stringify(texts) === defaultTexts ? [] : texts
      } catch (error) {
        throw new HpurlError('INVALID_VALUE', `Cannot write "${name}": ${reasonOf(error)}`)
      }
    },
  }
}

export function fieldNamed(fields: readonly Field[], name: string): Field {
  const field = fields.find((candidate) => candidate.name === name)
  if (!field) throw new HpurlError('INVALID_VALUE', `Cannot write "${name}": no such parameter`)
  return field
}
