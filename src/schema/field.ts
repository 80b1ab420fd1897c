import { HpurlError, reasonOf } from '../core/error.js'
import { fail, type Param } from './param.js'

/** A parameter in its place in a view. */
export interface Field {
  name: string
  key: string
  /** The value in these texts. If there is none, the default, and `report` hears why. */
  decode(texts: readonly string[] | undefined, report?: (reason: string) => void): unknown
  /** No texts for `undefined` and for the default. */
  encode(value: unknown): string[]
  /** Whether `encode` is costly for this value and had better wait. It throws if the value is plainly bad. */
  defers(value: unknown): boolean
}

export function fieldOf(name: string, param: Param<unknown>): Field {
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
    key: param.key ?? name,
    decode(texts, report) {
      try {
        if (texts?.length) return param.read(texts)
      } catch (error) {
        report?.(reasonOf(error))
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
