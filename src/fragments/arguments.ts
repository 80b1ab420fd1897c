import { HpurlError } from '../base/error.js'

export function checkFragment(fragment: string): void {
  if (typeof fragment !== 'string')
    throw new HpurlError('INVALID_VALUE', 'A fragment is a string, without its #')
}

/** A reading that has the fields that its writer cannot do without. `format` checks all of it. */
export function withFields<Reading extends object>(
  reading: Reading,
  ...names: (keyof Reading & string)[]
): Reading {
  if (typeof reading !== 'object' || reading === null)
    throw new HpurlError('INVALID_VALUE', 'A reading is an object')
  const lacking = names.find((name) => (reading[name] ?? undefined) === undefined)
  if (lacking) throw new HpurlError('INVALID_VALUE', `The reading has no "${lacking}"`)
  return reading
}
