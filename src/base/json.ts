import { HpurlError, reasonOf } from './error.js'

function survivesJson(value: unknown, inArray: boolean): boolean {
  if (value === undefined) return !inArray
  if (typeof value === 'number') return Number.isFinite(value)
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean'
  if (value === null || Array.isArray(value)) return true
  const prototype: object | null = Object.getPrototypeOf(value)
  return !prototype || !Object.getPrototypeOf(prototype)
}

/** `JSON.stringify`, refusing what would come back as something else: NaN, a Date, a Map, a hole. */
export function toJson(value: unknown): string {
  try {
    if (value === undefined) throw new Error('it is undefined')
    return JSON.stringify(value, function (this: Record<string, unknown>, key, converted) {
      const original = this[key]
      if (survivesJson(original, Array.isArray(this))) return converted
      const what = original === undefined ? 'gap' : Object(original).constructor?.name
      throw new Error(`it holds a ${what} that JSON would change or drop`)
    })
  } catch (cause) {
    // V8's message for a cycle lists property names on further lines; those may be private.
    throw new HpurlError('INVALID_VALUE', `Not a JSON value: ${reasonOf(cause).split('\n')[0]}`)
  }
}
