import { isObject } from '../base/object.js'
import { invalidOption } from '../base/options.js'
import {
  attempt,
  type Defaulted,
  fail,
  type NoOptions,
  type Param,
  type ParamOptions,
  type ParamWith,
  spelledParam,
} from './param.js'

/**
 * A value's two directions.
 *
 * @example
 * const hex: Codec<number> = { parse: (text) => Number.parseInt(text, 16), serialize: (n) => n.toString(16) }
 */
export interface Codec<Value> {
  /** Throws the reason, or returns `undefined`, for a text that holds no value. */
  parse(text: string): Value | undefined
  serialize(value: NoInfer<Value>): string
  /** Whether a value read back equals the one written. By default `===`, or the same text for objects. */
  eq?(a: NoInfer<Value>, b: NoInfer<Value>): boolean
}

/** A codec whose `parse` refuses a text with `null` need not be able to write `null`. */
interface GivenCodec<Value> {
  parse(text: string): Value | undefined
  serialize(value: NoInfer<NonNullable<Value>>): string
  eq?(a: NoInfer<NonNullable<Value>>, b: NoInfer<NonNullable<Value>>): boolean
}

/** Whether the `null` that a codec made of this text is one of its values, and not its way to refuse. */
function spellsNull({ parse, serialize }: Codec<unknown>, text: string): boolean {
  const spelling = attempt(() => serialize(null))
  if (typeof spelling !== 'string' || attempt(() => parse(spelling)) !== null) return false
  const refusesWithNull = attempt(() => parse(`${spelling}\0`)) === null
  // `String` and templates spell `null` without meaning to.
  return !refusesWithNull || (text === spelling && !spelling.includes('null'))
}

/**
 * A parameter of your own type.
 *
 * @example
 * const colour = codec(
 *   { parse: (text) => (/^[\da-f]{6}$/.test(text) ? `#${text}` : undefined), serialize: (css) => css.slice(1) },
 *   { default: '#000000' },
 * )
 */
export function codec<Value>(
  given: GivenCodec<Value>,
  options: Defaulted<ParamOptions<NoInfer<Value>>, NonNullable<unknown>>,
): Param<Value, Value>
export function codec<Value>(
  given: GivenCodec<Value>,
  options: Defaulted<ParamOptions<NoInfer<Value>>, null>,
): Param<Value, Value | null>
export function codec<Value, Options extends ParamOptions<Value> = NoOptions>(
  given: GivenCodec<Value>,
  options?: Options,
): ParamWith<Value, Options>
export function codec<Value, Options extends ParamOptions<Value> = NoOptions>(
  given: GivenCodec<Value>,
  options?: Options,
): ParamWith<Value, Options> {
  if (typeof given?.parse !== 'function' || typeof given.serialize !== 'function') {
    invalidOption('codec takes { parse, serialize }')
  }
  const { serialize, eq } = given as Codec<Value>
  const parse = (text: string): Value => {
    const value = given.parse(text)
    if (value === undefined || (value === null && !spellsNull(given, text))) fail('not valid')
    return value
  }
  const sameValue = (back: Value, written: Value): boolean =>
    isObject(back) ? serialize(back) === serialize(written) : back === written
  return spelledParam({ parse, serialize, eq: eq ?? sameValue }, options)
}
