import { invalidOption } from '../base/options.js'

/** Specification X.3: what each bit of `!` stands for. */
export const BIT = { sorted: 1, protocol: 2, hostname: 4, port: 8, path: 16, search: 32, prefix: 64 } as const
export const FULL_SCOPE = 127

const SCOPE_NAMES = Object.keys(BIT) as ScopeName[]

/**
 * One bit of a signature's scope.
 *
 * @example
 * const name: ScopeName = 'hostname'
 */
export type ScopeName = keyof typeof BIT

/**
 * What a signature covers besides the parameters: the bitmask, or its bits by name.
 *
 * @example
 * const anyQuery: Scope = ['sorted', 'protocol', 'hostname', 'port', 'path', 'prefix'] // 95
 */
export type Scope = number | readonly ScopeName[]

export function scopeMask(scope: Scope): number {
  const isNames = Array.isArray(scope) && scope.every((name) => SCOPE_NAMES.includes(name))
  const mask = isNames ? (scope as ScopeName[]).reduce((bits, name) => bits | BIT[name], 0) : scope
  if (typeof mask === 'number' && mask === (mask & FULL_SCOPE)) return mask
  invalidOption(`Expected a scope: 0-127 or ${SCOPE_NAMES}`)
}

/**
 * The names of the bits that are set in a scope.
 *
 * @example
 * scopeNames(5) // ['sorted', 'hostname']
 */
export function scopeNames(scope: Scope): ScopeName[] {
  const mask = scopeMask(scope)
  return SCOPE_NAMES.filter((name) => mask & BIT[name])
}
