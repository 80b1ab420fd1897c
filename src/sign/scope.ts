import { HpurlError } from '../base/error.js'

/** In the order of their bits. */
const SCOPE_NAMES = ['sorted', 'protocol', 'hostname', 'port', 'path', 'search', 'prefix'] as const
export const FULL_SCOPE = 127

/**
 * One bit of a signature's scope.
 *
 * @example
 * const name: ScopeName = 'hostname'
 */
export type ScopeName = (typeof SCOPE_NAMES)[number]

/**
 * What a signature covers besides the parameters: the bitmask, or its bits by name.
 *
 * @example
 * const anyQuery: Scope = ['sorted', 'protocol', 'hostname', 'port', 'path', 'prefix'] // 95
 */
export type Scope = number | readonly ScopeName[]

export function scopeMask(scope: Scope): number {
  // An unknown name shifts by -1, which sets the sign bit and fails the test below.
  const mask = Array.isArray(scope)
    ? scope.reduce((bits, name) => bits | (1 << SCOPE_NAMES.indexOf(name)), 0)
    : scope
  if (typeof mask === 'number' && mask === (mask & FULL_SCOPE)) return mask
  throw new HpurlError('INVALID_OPTION', `Expected a scope: 0-127 or ${SCOPE_NAMES}`)
}

/**
 * The names of the bits that are set in a scope.
 *
 * @example
 * scopeNames(5) // ['sorted', 'hostname']
 */
export function scopeNames(scope: Scope): ScopeName[] {
  const mask = scopeMask(scope)
  return SCOPE_NAMES.filter((_, bit) => mask & (1 << bit))
}
