import { HpurlError } from './error.js'

/** What Chromium keeps. */
export const MAX_LINK_LENGTH = 2 ** 21

/** A limit that the caller may set. NaN would switch every comparison with it off, so it is checked. */
export function limitOf(name: string, given: number | undefined, usual: number): number {
  if (given === undefined) return usual
  if (typeof given === 'number' && given >= 0) return given
  throw new HpurlError('INVALID_OPTION', `${name} must be a number, 0 or more`)
}

/** For the parts of a fragment that each cost work on the document. */
export function checkCount(parts: readonly unknown[], max: number, noun: string): void {
  if (parts.length > max) throw new HpurlError('TOO_LARGE', `The fragment has over ${max} ${noun}`)
}
