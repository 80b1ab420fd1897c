import { HpurlError, reasonOf } from '../core/error.js'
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
  /** No texts for `undefined` and for the default. */
  encode(value: unknown): string[]
  /** Whether `encode` is costly for this value and had better wait. It throws if the value is plainly bad. */
  defers(value: unknown): boolean
}

export function fieldOf(name: string, param: Param<unknown>): Field {
  const key = param.key ?? name
  const orRefuse = <Result>(work: () => Result): Result => {
    try {
      return work()
    } catch (cause) {
      throw new HpurlError('INVALID_VALUE', `Cannot write "${name}": ${reasonOf(cause)}`)
    }
  }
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
    encode: (value) =>
      orRefuse(() => {
        if (value === undefined || value === param.default) return []
        const texts = param.write(value)
        if (!texts.every((text) => text.isWellFormed())) fail('not well-formed')
        return JSON.stringify(texts) === defaultTexts ? [] : texts
      }),
    defers: (value) =>
      value !== undefined && value !== param.default && !!orRefuse(() => param.precheck?.(value)),
  }
}

export function fieldNamed(fields: readonly Field[], name: string): Field {
  const field = fields.find((candidate) => candidate.name === name)
  if (field) return field
  throw new HpurlError('INVALID_VALUE', `Cannot write "${name}": no such parameter`)
}
