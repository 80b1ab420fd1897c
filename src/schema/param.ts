/**
 * How one value lives in a link: as the texts of one key, which may be repeated.
 *
 * @example
 * const page: Param<number, number> = integer({ default: 1 })
 */
export interface Param<Value, Default = Value | undefined> {
  readonly key?: string | undefined
  readonly default: Default
  /** Gets at least one text. Throws the reason if they hold no value. */
  read(texts: readonly string[]): Value
  /** Throws the reason if the value would not read back equal. */
  write(value: Value): string[]
  /** For a costly `write`. If this returns true, a store calls `write` only when it updates the address. */
  precheck?(value: Value): boolean
}

/**
 * What every codec takes.
 *
 * @example
 * const options: ParamOptions<number> = { key: 'p', default: 1 }
 */
export interface ParamOptions<Value> {
  /** The key in the link, if it differs from the name in your code. */
  key?: string
  /** The value of a missing or bad parameter. It is left out of links. */
  default?: Value
}

export interface Bounds<Limit> {
  min?: Limit
  max?: Limit
}

/** A codec's type, which includes `undefined` unless its options have a default. */
export type ParamWith<Value, Options> = Param<
  Value,
  Options extends { default: NonNullable<unknown> | null } ? Value : undefined
>

export type NoOptions = Record<never, never>

export function fail(reason: string): never {
  throw new Error(reason)
}

/** The check for these bounds. They are read once, since options of many shapes are slow to read. */
export const boundsCheck =
  ({ min = -Infinity, max = Infinity }: Bounds<number>, unit = '') =>
  (size: number): void => {
    if (size < min) fail(`expected at least ${min}${unit}`)
    if (size > max) fail(`expected at most ${max}${unit}`)
  }
