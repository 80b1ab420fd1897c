import { HpurlError } from './error.js'

export function invalidOption(problem: string): never {
  throw new HpurlError('INVALID_OPTION', problem)
}

/** How our protections begin, and what other libraries call them. */
const PROTECTION =
  /^(exp(ir|ect|$)|ttl|max.?(age|life|tok)|life|valid|until|duration|aud(ience|$)|issuer|host|domain|origin|path|purpose|context|scope|require|clock|ledger|once$|one.?time|single.?use)/i

const lettersMissing = (from: string, word: string): number =>
  [...word].filter((letter) => !from.includes(letter)).length

/** Letters may be swapped or doubled, and two may be added or left out. */
const isTypoOf = (typed: string, name: string): boolean =>
  typed[0] === name[0] && lettersMissing(typed, name) + lettersMissing(name, typed) <= 2

/**
 * Refuses options that ask for a protection and would get none: a bare value, a typo, or another function's name
 * for it. Other properties pass, since callers hand in their own settings objects.
 */
export function checkOptions(options: unknown, names: readonly string[]): void {
  if (!options) return
  const refuse = (what: string): never => invalidOption(`${what}; expected { ${names.join(', ')} }`)
  if (typeof options !== 'object' || Array.isArray(options) || options instanceof Date) refuse('Bad options')
  for (const key of Object.keys(options)) {
    if (names.includes(key) || Reflect.get(options, key) === undefined) continue
    const isTypo = names.some((name) => isTypoOf(key.toLowerCase(), name.toLowerCase()))
    if (isTypo || PROTECTION.test(key)) refuse(`Unknown option "${key}"`)
  }
}
