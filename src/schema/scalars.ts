import { codec } from './codec.js'
import { positiveInteger } from './digits.js'
import { type Bounds, boundsCheck, fail, type NoOptions, type ParamOptions, type ParamWith } from './param.js'

/**
 * Any text. `min` and `max` bound its length.
 *
 * @example
 * string({ default: '', max: 200 })
 */
export function string<Options extends ParamOptions<string> & Bounds<number> = NoOptions>(
  options = {} as Options,
): ParamWith<string, Options> {
  const checkBounds = boundsCheck(options, ' characters')
  const parse = (text: string): string => {
    checkBounds(text.length)
    return text
  }
  return codec({ parse, serialize: String }, options)
}

/**
 * A safe integer in plain decimal: not `2abc`, `1e3`, `007` or an empty text.
 *
 * @example
 * integer({ default: 1, min: 1 })
 */
export function integer<Options extends ParamOptions<number> & Bounds<number> = NoOptions>(
  options = {} as Options,
): ParamWith<number, Options> {
  const checkBounds = boundsCheck(options)
  const parse = (text: string): number => {
    const value = positiveInteger(text) || (`${+text}` === text ? +text : NaN)
    if (!Number.isSafeInteger(value)) fail('expected an integer')
    checkBounds(value)
    return value
  }
  return codec({ parse, serialize: String }, options)
}

/**
 * A finite number, spelled as in JSON.
 *
 * @example
 * number({ min: 0, max: 1 })
 */
export function number<Options extends ParamOptions<number> & Bounds<number> = NoOptions>(
  options = {} as Options,
): ParamWith<number, Options> {
  const checkBounds = boundsCheck(options)
  const parse = (text: string): number => {
    const value = Number.parseFloat(text)
    if (!/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(text) || !Number.isFinite(value))
      fail('expected a number')
    checkBounds(value)
    return value
  }
  return codec({ parse, serialize: (value) => (Object.is(value, -0) ? '-0' : `${value}`) }, options)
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
  const parse = (text: string): boolean =>
    text === 'true' || (text !== 'false' && fail('expected true or false'))
  return codec({ parse, serialize: String }, options)
}

/**
 * One of a fixed list of texts or numbers.
 *
 * @example
 * oneOf(['name', 'price'], { default: 'name' })
 */
export function oneOf<
  const Value extends string | number,
  const Options extends ParamOptions<NoInfer<Value>> = NoOptions,
>(choices: readonly Value[], options?: Options): ParamWith<Value, Options> {
  const texts = choices.map(String)
  const parse = (text: string): Value =>
    choices[texts.indexOf(text)] ?? fail(`expected one of ${choices.join(', ')}`)
  return codec({ parse, serialize: String }, options)
}
