import { HpurlError } from './error.js'

export const isObject = (value: unknown): value is object => Object(value) === value

/** An argument that has to be an object. A string would pass for one, with its letters as the values. */
export function objectOf<Value>(value: Value): Value {
  if (isObject(value)) return value
  throw new HpurlError('INVALID_VALUE', 'Expected an object')
}
