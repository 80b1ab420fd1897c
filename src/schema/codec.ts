import { fail, type NoOptions, type ParamOptions, type ParamWith } from './param.js'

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

/**
 * A parameter of your own type.
 *
 * @example
 * const colour = codec(
 *   { parse: (text) => (/^[\da-f]{6}$/.test(text) ? `#${text}` : undefined), serialize: (css) => css.slice(1) },
 *   { default: '#000000' },
 * )
 */
export function codec<Value, Options extends ParamOptions<Value> = NoOptions>(
  { parse, serialize, eq }: Codec<Value>,
  options?: Options,
): ParamWith<Value, Options> {
  const read = (texts: readonly string[]): Value => {
    const value = parse(texts[0] as string)
    return value === undefined ? fail('not valid') : value
  }
  const write = (value: Value): string[] => {
    const texts = [serialize(value)]
    const back = read(texts)
    const same = eq ? eq(back, value) : Object(back) === back ? serialize(back) === texts[0] : back === value
    return same ? texts : fail('would read back changed')
  }
  return { ...options, read, write } as ParamWith<Value, Options>
}
