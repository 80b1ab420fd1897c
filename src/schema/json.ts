import { toJson } from '../base/json.js'
import { type Codec, codec } from './codec.js'
import { fail, type NoOptions, type ParamOptions, type ParamWith } from './param.js'
import { isValidator, type Validator, validate } from './validator.js'

/** The two ways to call a codec for JSON values: with a validator or without. */
export interface JsonCodec {
  <Value, Options extends ParamOptions<NoInfer<Value>> = NoOptions>(
    validator: Validator<Value>,
    options?: Options,
  ): ParamWith<Value, Options>
  (options?: ParamOptions<unknown>): ParamWith<unknown, NoOptions>
}

/** Validators may put an object's keys in their own order. */
function sameJson(a: unknown, b: unknown): boolean {
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return a === b
  const valueAt = (object: object, key: string): unknown =>
    Object.hasOwn(object, key) ? Reflect.get(object, key) : undefined
  const keys = new Set([...Object.keys(a), ...Object.keys(b)])
  return (
    Array.isArray(a) === Array.isArray(b) &&
    [...keys].every((key) => sameJson(valueAt(a, key), valueAt(b, key)))
  )
}

/** A codec that keeps JSON values in the given spelling. */
export function spelledJson(
  { parse, serialize }: Codec<unknown>,
  first?: Validator<unknown> | ParamOptions<unknown>,
  second?: ParamOptions<unknown>,
): ParamWith<unknown, NoOptions> {
  const check = (value: unknown): unknown => (isValidator(first) ? validate(first, value) : value)
  const options = isValidator(first) ? second : (first ?? second)
  return codec({ parse: (text) => check(parse(text)), serialize, eq: sameJson }, options) as ParamWith<
    unknown,
    NoOptions
  >
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    fail('expected JSON')
  }
}

/**
 * Any JSON value, checked and typed by a Standard Schema validator. Without one, its type is `unknown`.
 *
 * @example
 * import { z } from 'zod'
 * json(z.object({ x: z.number(), y: z.number() }), { default: { x: 0, y: 0 } })
 */
export const json = ((first?: Validator<unknown>, second?: ParamOptions<unknown>) =>
  spelledJson({ parse, serialize: toJson }, first, second)) as JsonCodec
