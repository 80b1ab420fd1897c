import { HpurlError } from './error.js'

export function invalidOption(problem: string): never {
  throw new HpurlError('INVALID_OPTION', problem)
}

/** How our protections begin, and what other libraries call them. */
const PROTECTION =
  /^(exp(ir|ect|$)|ttl|max.?(age|life|tok)|life|valid|until|duration|aud(ience|$)|issuer|host|domain|origin|path|purpose|context|scope|require|clock|ledger|once$|one.?time|single.?use)/i

const warnings = new Set<string>()

/** An option may be given on every call, and its warning must not fill a log. */
export function warnOnce(warning: string): void {
  if (!warnings.has(warning)) console.warn(warning)
  warnings.add(warning)
}

const lettersMissing = (from: string, word: string): number =>
  [...word].filter((letter) => !from.includes(letter)).length

const lettersApart = (a: string, b: string): number => lettersMissing(a, b) + lettersMissing(b, a)

/** Letters may be swapped or doubled, and two may be added or left out. */
const isTypoOf = (typed: string, name: string): boolean =>
  typed[0] === name[0] && lettersApart(typed, name) <= 2

/** Names are nearest where one holds the other, as `allowedOrigins` holds `origin`. */
const distanceOf = (a: string, b: string): number => (a.includes(b) || b.includes(a) ? 0 : lettersApart(a, b))

function warnOfUnknown(key: string, names: readonly string[]): void {
  const distance = (name: string): number => distanceOf(key.toLowerCase(), name.toLowerCase())
  const [nearest] = [...names].sort((a, b) => distance(a) - distance(b))
  warnOnce(`hpurl: Unknown option "${key}" is ignored; the nearest known one is "${nearest}"`)
}

/**
 * Refuses options that ask for a protection and would get none: a bare value, a typo, another function's name for
 * it, or one of `refused`. Any other property gets a warning, since callers hand in their own settings objects.
 */
export function checkOptions(options: unknown, names: readonly string[], refused?: readonly string[]): void {
  if (!options) return
  const refuse = (what: string): never => invalidOption(`${what}; expected { ${names.join(', ')} }`)
  if (typeof options !== 'object' || Array.isArray(options) || options instanceof Date) refuse('Bad options')
  for (const key of Object.keys(options)) {
    if (names.includes(key) || Reflect.get(options, key) === undefined) continue
    const isTypo = names.some((name) => isTypoOf(key.toLowerCase(), name.toLowerCase()))
    if (isTypo || PROTECTION.test(key) || (refused?.includes(key) && Reflect.get(options, key)))
      refuse(`Unknown option "${key}"`)
    warnOfUnknown(key, names)
  }
}
