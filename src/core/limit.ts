import { HpurlError } from './error.js'

/** A limit that the caller may set. NaN would switch every comparison with it off, so it is checked. */
export function limitOf(name: string, given: number | undefined, usual: number): number {
  if (given === undefined) return usual
  if (typeof given === 'number' && given >= 0) return given
  throw new HpurlError('INVALID_OPTION', `${name} must be a number, 0 or more`)
}
