import { invalidOption } from '../base/options.js'
import {
  type Bounds,
  boundsCheck,
  type Defaulted,
  fail,
  type NoOptions,
  type Param,
  type ParamOptions,
  type ParamWith,
  spelledParam,
} from './param.js'

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i

/**
 * Any text. `min` and `max` bound its length.
 *
 * @example
 * string({ default: '', max: 200 })
 */
export function string<Options extends ParamOptions<string> & Bounds<number> = NoOptions>(
  options?: Options,
): ParamWith<string, Options> {
  const checkBounds = boundsCheck(options, ' characters')
  const parse = (text: string): string => {
    checkBounds(text.length)
    return text
  }
  return spelledParam({ parse }, options)
}

/**
 * A safe integer in plain decimal: not `2abc`, `1e3`, `007` or an empty text.
 *
 * @example
 * integer({ default: 1, min: 1 })
 */
export function integer<Options extends ParamOptions<number> & Bounds<number> = NoOptions>(
  options?: Options,
): ParamWith<number, Options> {
  const checkBounds = boundsCheck(options)
  const parse = (text: string): number => {
    const value = Number(text)
    if (!Number.isSafeInteger(value) || String(value) !== text) fail('expected an integer')
    checkBounds(value)
    return value
  }
  return spelledParam({ parse }, options)
}

/**
 * A finite number, spelled as in JSON.
 *
 * @example
 * number({ min: 0, max: 1 })
 */
export function number<Options extends ParamOptions<number> & Bounds<number> = NoOptions>(
  options?: Options,
): ParamWith<number, Options> {
  const checkBounds = boundsCheck(options)
  const parse = (text: string): number => {
    const value = Number.parseFloat(text)
    if (!JSON_NUMBER.test(text) || !Number.isFinite(value)) fail('expected a number')
    checkBounds(value)
    return value
  }
  const serialize = (value: number): string => (Object.is(value, -0) ? '-0' : String(value))
  return spelledParam({ parse, serialize }, options)
}

/**
 * `true` or `false`.
 *
 * @example
 * boolean({ default: false })
 */
export function boolean<Options extends ParamOptions<boolean> = NoOptions>(
  options?: Options,
): ParamWith<boolean, Options> {
  const parse = (text: string): boolean => {
    if (text !== 'true' && text !== 'false') fail('expected true or false')
    return text === 'true'
  }
  return spelledParam({ parse }, options)
}

/**
 * One of a fixed list of texts or numbers.
 *
 * @example
 * oneOf(['name', 'price'], { default: 'name' })
 */
export function oneOf<const Value extends string | number>(
  choices: readonly Value[],
  options: Defaulted<ParamOptions<NoInfer<Value>>, string | number>,
): Param<Value, Value>
export function oneOf<const Value extends string | number>(
  choices: readonly Value[],
  options: Defaulted<ParamOptions<NoInfer<Value>>, null>,
): Param<Value, Value | null>
export function oneOf<
  const Value extends string | number,
  const Options extends ParamOptions<NoInfer<Value>> = NoOptions,
>(choices: readonly Value[], options?: Options): ParamWith<Value, Options>
export function oneOf<
  const Value extends string | number,
  const Options extends ParamOptions<NoInfer<Value>> = NoOptions,
>(choices: readonly Value[], options?: Options): ParamWith<Value, Options> {
  if (!Array.isArray(choices)) invalidOption('oneOf takes an array of choices')
  const texts = choices.map(String)
  const parse = (text: string): Value =>
    choices[texts.indexOf(text)] ?? fail(`expected one of ${choices.join(', ')}`)
  return spelledParam({ parse }, options)
}
