import { HpurlError, reasonOf } from '../base/error.js'
import { isObject } from '../base/object.js'
import { copyOf, sameData } from './data.js'
import { attempt, fail, type Param } from './param.js'

/**
 * A parameter that could not be read and so has its default, or an item that a list has dropped.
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

/** The values of one key, or `undefined` if the key is missing. */
export type Texts = string[] | undefined

/** A parameter in its place in a view. */
export interface Field {
  name: string
  key: string
  /** The key, then its aliases. */
  keys: string[]
  param: Param<unknown>
  /** The value in these texts. If they hold none, `undefined`, and the reason goes to `issues`. */
  parse(texts: readonly string[] | undefined, issues?: Issue[]): unknown
  /** As `parse`, with a fresh copy of the default in place of `undefined`. */
  decode(texts: readonly string[] | undefined, issues?: Issue[]): unknown
  /** No texts for what clears, or for a default that is not kept. With `mayWait`, a costly value is only checked: `undefined`. */
  encode(value: unknown, mayWait?: boolean): Texts
}

export const cannotWrite = (name: string, reason: string): HpurlError =>
  new HpurlError('INVALID_VALUE', `Cannot write "${name}": ${reason}`)

const holdsNull = (param: Param<unknown>): boolean => attempt(() => param.read(param.write(null))) === null

export function fieldOf(name: string, param: Param<unknown>, keyPrefix: string): Field {
  const keys = [param.key ?? name].concat(param.aliases ?? []).map((key) => keyPrefix + key)
  const key = keys[0] as string
  const given = param.default
  // A default may have no spelling: '' beside `min: 1`, say.
  const defaultTexts = given == null ? undefined : attempt(() => param.write(given))
  // Only its codec can make another instance of a class. A date is copied, since `date` drops the time of day.
  const isReadAnew = defaultTexts && isObject(given) && !(given instanceof Date)
  const copyOfDefault = (value: unknown): unknown => (isReadAnew ? param.read(defaultTexts) : copyOf(value))
  const fallback = copyOfDefault(given)
  const keepsDefault = param.keepDefault && defaultTexts

  const parse: Field['parse'] = (texts, issues) => {
    const report = (raw: string, error: unknown): unknown =>
      issues?.push({ name, key, raw, reason: reasonOf(error) })
    try {
      if (texts?.length) return param.read(texts, report)
    } catch (error) {
      report(String(texts), error)
    }
    return undefined
  }

  const decode: Field['decode'] = (texts, issues) => {
    const value = parse(texts, issues)
    return value === undefined ? copyOfDefault(fallback) : value
  }

  const encode: Field['encode'] = (value, mayWait) => {
    try {
      if (value === undefined || (value === null && !holdsNull(param))) return []
      if (!keepsDefault && sameData(value, fallback)) return []
      if (mayWait && param.precheck?.(value)) return undefined
      const texts = param.write(value)
      if (texts.some((text) => !text.isWellFormed())) fail('not well-formed')
      return !keepsDefault && sameData(texts, defaultTexts) ? [] : texts
    } catch (error) {
      throw cannotWrite(name, reasonOf(error))
    }
  }

  return { name, key, keys, param, parse, decode, encode }
}
