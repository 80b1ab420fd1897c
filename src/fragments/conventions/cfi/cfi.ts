// EPUB Canonical Fragment Identifiers 1.1.

import { percentDecode } from '../../../core/decode.js'
import { checkFragment, withFields } from '../../arguments.js'
import type { Convention } from '../../convention.js'
import { escapeExpression } from '../../escape.js'
import { type CfiPath, comparePaths, formatPath, park, parsePath } from './cfi-path.js'

export interface Cfi {
  kind: 'cfi'
  /** A point, or the common parent of a range. */
  path: CfiPath
  range?: { start: CfiPath; end: CfiPath } | undefined
}

/** The range's two ends as whole paths. A point is its own start and end. */
export function endsOf({ path, range }: Cfi): [start: CfiPath, end: CfiPath] {
  const join = ({ entersFirst, ...local }: CfiPath): CfiPath => {
    const parent = path.steps.map((step, index) =>
      entersFirst && index === path.steps.length - 1 ? { ...step, enters: entersFirst } : step,
    )
    return { ...local, steps: [...parent, ...local.steps] }
  }
  return range ? [join(range.start), join(range.end)] : [path, path]
}

/**
 * Reads `epubcfi(…)`, a point or a range.
 *
 * @example
 * parseCfi('epubcfi(/6/1:4)') // { kind: 'cfi', path: { steps: [{ index: 6 }, { index: 1 }], offset: 4 } }
 */
export function parseCfi(fragment: string): Cfi | undefined {
  checkFragment(fragment)
  const inside = /^epubcfi\((\/.*)\)$/s.exec(percentDecode(fragment))?.[1]
  if (inside === undefined) return undefined
  const text = park(inside)
  // A circumflex that is left escapes nothing that may be escaped.
  if (text.includes('^')) return undefined
  const [path, parentEnd] = parsePath(text, 0)
  if (!path?.steps.length) return undefined
  if (parentEnd === text.length) return { kind: 'cfi', path }

  const [start, startEnd] = parsePath(text, parentEnd + 1)
  const [end, stop] = parsePath(text, startEnd + 1)
  const hasThreeParts =
    text[parentEnd] === ',' && text[startEnd] === ',' && stop === text.length && stop > startEnd + 1
  const parentIsOnlySteps = Object.keys(path).length === 1
  if (!hasThreeParts || !parentIsOnlySteps || !start || !end || start.side || end.side) return undefined
  if (path.steps.at(-1)?.enters && (start.entersFirst || end.entersFirst)) return undefined
  const cfi: Cfi = { kind: 'cfi', path, range: { start, end } }
  return comparePaths(...endsOf(cfi)) > 0 ? undefined : cfi
}

/**
 * Writes `epubcfi(…)`.
 *
 * @example
 * formatCfi({ kind: 'cfi', path: { steps: [{ index: 6 }, { index: 2, id: 'r' }] } }) // 'epubcfi(/6/2[r])'
 */
export function formatCfi(reading: Cfi): string {
  const { path, range } = withFields(reading, 'path')
  return escapeExpression(`epubcfi(${(range ? [path, range.start, range.end] : [path]).map(formatPath)})`)
}

export const cfi: Convention<Cfi> = {
  kind: 'cfi',
  parse: parseCfi,
  format: formatCfi,
  describe(reading) {
    const [start, end] = endsOf(reading).map(formatPath)
    return reading.range
      ? `In an EPUB, the passage from ${start} to ${end}`
      : `In an EPUB, the place ${start}`
  },
  rule: [
    /^epubcfi/,
    'A CFI is epubcfi(/6/4!/4/2/1:0), or parent,start,end with the start first; numbers have no leading zeros',
  ],
}
