export interface Context {
  /** The link without its fragment. */
  base: string
  /** Whether the media type defines this convention. Those that accept almost any text wait for that. */
  typed: boolean
}

/** The shape that every convention's file fills in. Fragments come and go without their `#`. */
export interface Convention<Reading extends { kind: string }> {
  kind: Reading['kind']
  /** What it reads: the prefix by default, all before a directive, or the whole fragment. */
  reads?: 'visible' | 'whole'
  parse(fragment: string, context: Context): Reading | undefined
  format(reading: Reading): string
  describe(reading: Reading): string
  /** How to tell a failed attempt at this convention, and the rule to tell its author. */
  rule?: [attempt: RegExp, rule: string]
}

/** Drops the keys whose value is `undefined`, so that readings compare and print cleanly. */
export const defined = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields

/** The results, if there is one for every item. */
export function every<Item, Result>(
  items: Item[],
  read: (item: Item) => Result | undefined,
): Result[] | undefined {
  const results = items.map((item) => read(item))
  return results.includes(undefined) ? undefined : (results as Result[])
}

/** A run of digits as a number. One too long to be exact is past the end of any document anyway. */
export const count = (digits: string): number => Math.min(Number(digits), Number.MAX_SAFE_INTEGER)

/** A number without an exponent, which none of the grammars allows. */
export const decimal = (value: number): string =>
  /e/.test(`${value}`)
    ? value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 17 })
    : `${value}`
