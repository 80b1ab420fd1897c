// W3C HTML Slidy.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count } from '../convention.js'

export interface Slide {
  kind: 'slide'
  /** From 1. */
  number: number
}

/**
 * Reads `(3)`, or the older `[3]`.
 *
 * @example
 * parseSlide('(3)') // { kind: 'slide', number: 3 }
 */
export function parseSlide(fragment: string): Slide | undefined {
  checkFragment(fragment)
  const found = /^(\(\d+\)|\[\d+\])$/.exec(percentDecode(fragment))?.[0]
  return found ? { kind: 'slide', number: count(found.slice(1, -1)) } : undefined
}

/**
 * Writes `(3)`.
 *
 * @example
 * formatSlide({ kind: 'slide', number: 3 }) // '(3)'
 */
export function formatSlide(reading: Slide): string {
  const { number } = withFields(reading, 'number')
  return `(${number})`
}

export const slide: Convention<Slide> = {
  kind: 'slide',
  parse: parseSlide,
  format: formatSlide,
  describe: ({ number }) => `Slide ${number} of a Slidy presentation`,
}
