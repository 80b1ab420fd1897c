import { HpurlError } from '../../../base/error.js'
import { type Cfi, endsOf, parseCfi } from './cfi.js'
import { comparePaths } from './cfi-path.js'

function cfiOf(given: Cfi | string): Cfi {
  const cfi = typeof given === 'string' ? parseCfi(given.replace(/^#/, '')) : given
  if (cfi?.kind === 'cfi') return cfi
  throw new HpurlError('INVALID_VALUE', 'Expected a CFI such as epubcfi(/6/4!/4/2/1:0)')
}

/**
 * Orders two CFIs as they come in the book, for `sort`. Ranges compare by their start, then their end.
 *
 * @example
 * compareCfi('epubcfi(/6/4!/4/2)', 'epubcfi(/6/4!/4/10)') // -1
 */
export function compareCfi(a: Cfi | string, b: Cfi | string): number {
  const [aStart, aEnd] = endsOf(cfiOf(a))
  const [bStart, bEnd] = endsOf(cfiOf(b))
  return comparePaths(aStart, bStart) || comparePaths(aEnd, bEnd)
}
