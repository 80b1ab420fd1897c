/**
 * How one value lives in a link: as the texts of one key, which may be repeated.
 *
 * @example
 * const page: Param<number, number> = integer({ default: 1 })
 */
export interface Param<Value, Default = Value | undefined> {
  readonly key?: string | undefined
  readonly aliases?: readonly string[] | undefined
  readonly default: Default
  readonly keepDefault?: boolean | undefined
  /** Gets at least one text. Throws the reason if they hold no value. A part that it leaves out goes to `onDrop`. */
  read(texts: readonly string[], onDrop?: (text: string, reason: unknown) => void): Value
  /** Throws the reason if the value would not read back equal. */
  write(value: Value): string[]
  /** For a costly `write`. If this returns true, a store calls `write` only when it updates the address. */
  precheck?(value: Value): boolean
  /** @internal What a list holds. */
  readonly item?: Param<unknown>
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
  /** Older keys. They are read when the key is missing, and a write removes them. */
  aliases?: readonly string[]
  /** The value of a missing or bad parameter. It is left out of links. `null` makes the type nullable. */
  default?: Value | null
  /** Writes a value that was set even if it is the default, for a default that changes, such as last week. */
  keepDefault?: boolean
}

/**
 * Options that give a default. TypeScript infers all of a call's type arguments or none, so a codec whose value's
 * type may be spelled out has a signature for these.
 */
export type Defaulted<Options, Default> = Options & { default: Default }

export interface Bounds<Limit> {
  min?: Limit
  max?: Limit
}

/** What a missing parameter reads as. */
type DefaultOf<Value, Options> = Options extends { default: NonNullable<unknown> }
  ? Value
  : Options extends { default: NonNullable<unknown> | null }
    ? Value | null
    : undefined

/** A codec's type, which includes `undefined` unless its options have a default. */
export type ParamWith<Value, Options> = Param<Value, DefaultOf<Value, Options>>

export type NoOptions = Record<never, never>

/** Refuses a text or a value. The view turns the reason into an issue, or into an `HpurlError`. */
export function fail(reason: string): never {
  throw new Error(reason)
}

/** The result, or `undefined` if there is a refusal. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}

export function boundsCheck(bounds: Bounds<number> | undefined, unit = ''): (size: number) => void {
  const { min = -Infinity, max = Infinity } = bounds ?? {}
  return (size) => {
    if (size < min) fail(`expected at least ${min}${unit}`)
    if (size > max) fail(`expected at most ${max}${unit}`)
  }
}

/** A value's spelling as one text. `parse` throws the reason for a text that holds no value. */
export interface Spelling<Value> {
  parse(text: string): Value
  serialize?(value: Value): string
  eq?(back: Value, written: Value): boolean
}

/** The parameter for a spelling. It writes only what reads back equal. */
export function spelledParam<Value, Options>(
  { parse, serialize = String, eq = (back, written) => back === written }: Spelling<Value>,
  options: Options | undefined,
): ParamWith<Value, Options> {
  const read = (texts: readonly string[]): Value => parse(texts[0] as string)
  const write = (value: Value): string[] => {
    const text = serialize(value)
    return eq(parse(text), value) ? [text] : fail(`this ${typeof value} would read back changed`)
  }
  return { ...options, read, write } as ParamWith<Value, Options>
}
