// EPUB Canonical Fragment Identifiers 1.1.
import { percentDecode } from '../core/decode.js'
import { type Convention, count, decimal, defined } from './convention.js'
import { escapeExpression } from './escape.js'

export interface CfiStep {
  /** Even for an element, odd for the text around elements. */
  index: number
  id?: string | undefined
  /** A `!` follows: the path goes on in the document that this element refers to. */
  enters?: true | undefined
}

export interface CfiPath {
  steps: CfiStep[]
  /** The path begins with `!`. Only a range's start or end can. */
  entersFirst?: true | undefined
  /** In UTF-16 code units. */
  offset?: number | undefined
  seconds?: number | undefined
  /** In percent. */
  position?: { x: number; y: number } | undefined
  /** The text that is asserted around `offset`. */
  before?: string | undefined
  after?: string | undefined
  /** Whether a point belongs with what is before it or after it. */
  side?: 'a' | 'b' | undefined
}

export interface Cfi {
  kind: 'cfi'
  /** A point, or the common parent of a range. */
  path: CfiPath
  range?: { start: CfiPath; end: CfiPath } | undefined
}

const STEP = /\/(0|[1-9]\d*)/y
const OFFSET = /:(0|[1-9]\d*)/y
const SECONDS = /~([\d.]+)/y
const POSITION = /@([\d.]+):([\d.]+)/y
const ASSERTION = /\[([^[\]()]+)\]/y
const NUMBER = /^(0|[1-9]\d{0,14})(\.\d*[1-9])?$/

// Escaped characters are parked behind a lone surrogate, which well-formed text cannot hold, while the
// grammar's own marks are matched.
const SPECIAL = '^[](),;='
const park = (text: string): string =>
  text.toWellFormed().replace(/\^([\^[\](),;=])/g, (_, mark) => `\ud800${SPECIAL.indexOf(mark)}`)
const unpark = (text?: string): string | undefined =>
  text?.replace(/\ud800(\d)/g, (_, index) => SPECIAL[index] as string) || undefined

/** Reads one path from `start`, and tells where it stopped. */
function parsePath(text: string, start: number): [path: CfiPath | undefined, end: number] {
  const path: CfiPath = { steps: [] }
  let at = start
  let valid = true

  const take = (pattern: RegExp): string[] | undefined => {
    pattern.lastIndex = at
    const found = pattern.exec(text)
    if (found) at = pattern.lastIndex
    return found?.slice(1)
  }
  const takeAssertion = (): (string | undefined)[] => {
    const [values = '', ...parameters] = take(ASSERTION)?.[0]?.split(';') ?? []
    valid &&=
      /^[^,=]*(,[^,=]*)?$/.test(values) && parameters.every((parameter) => /^[^ ,=]+=[^=]+$/.test(parameter))
    path.side = parameters.findLast((parameter) => /^s=[ab]$/.test(parameter))?.[2] as CfiPath['side']
    return values.split(',').map(unpark)
  }
  const takeNumbers = (pattern: RegExp): number[] =>
    (take(pattern) ?? []).map((digits) => {
      valid &&= NUMBER.test(digits)
      return +digits
    })
  const takeIndirection = (): true | undefined => take(/!(?=[/:~@])/y) && true

  path.entersFirst = takeIndirection()
  for (let step = take(STEP); step; step = take(STEP)) {
    const [id, more] = takeAssertion()
    valid &&= more === undefined
    path.steps.push(defined({ index: count(step[0] as string), id, enters: takeIndirection() }))
  }

  const [offset] = take(OFFSET) ?? []
  if (offset) {
    path.offset = count(offset)
    ;[path.before, path.after] = takeAssertion()
  } else {
    path.seconds = takeNumbers(SECONDS)[0]
    const [x, y] = takeNumbers(POSITION)
    if (x !== undefined && y !== undefined) {
      path.position = { x, y }
      valid &&= x <= 100 && y <= 100
    }
    if (path.seconds !== undefined || path.position) takeAssertion()
  }
  return [valid ? defined(path) : undefined, at]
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

/** Section 3.2, "Sorting Rules". */
export function comparePaths(a: CfiPath, b: CfiPath): number {
  const keysOf = ({ steps, offset = 0, seconds = -1, position }: CfiPath): number[] => [
    ...steps.map(({ index }) => index),
    // Below any step, so that an element comes before what is in it.
    -2,
    offset,
    seconds,
    position?.y ?? -1,
    position?.x ?? -1,
  ]
  const [left, right] = [keysOf(a), keysOf(b)]
  const at = left.findIndex((key, index) => key !== right[index])
  return at < 0 ? 0 : Math.sign((left[at] as number) - (right[at] as number))
}

/**
 * Reads `epubcfi(…)`, a point or a range.
 *
 * @example
 * parseCfi('epubcfi(/6/1:4)') // { kind: 'cfi', path: { steps: [{ index: 6 }, { index: 1 }], offset: 4 } }
 */
export function parseCfi(fragment: string): Cfi | undefined {
  const inside = /^epubcfi\((\/.*)\)$/s.exec(percentDecode(fragment))?.[1]
  const text = park(inside ?? '^')
  if (text.includes('^')) return undefined
  const [path, parentEnd] = parsePath(text, 0)
  if (!path?.steps.length) return undefined
  if (parentEnd === text.length) return { kind: 'cfi', path }

  const [start, startEnd] = parsePath(text, parentEnd + 1)
  const [end, stop] = parsePath(text, startEnd + 1)
  const complete =
    text[parentEnd] === ',' && text[startEnd] === ',' && stop === text.length && stop > startEnd + 1
  if (!complete || !start || !end || start.side || end.side || Object.keys(path).length > 1) return undefined
  const cfi: Cfi = { kind: 'cfi', path, range: { start, end } }
  return comparePaths(...endsOf(cfi)) > 0 ? undefined : cfi
}

function formatPath({ steps, entersFirst, offset, seconds, position, before, after, side }: CfiPath): string {
  const escaped = (text = ''): string => text.replace(/[\^[\](),;=]/g, '^$&')
  const bracket = (text: string): string => text && `[${text}]`
  const bias = side ? `;s=${side}` : ''
  const terminus =
    (offset === undefined ? '' : `:${offset}`) +
    (seconds === undefined ? '' : `~${decimal(seconds)}`) +
    (position ? `@${decimal(position.x)}:${decimal(position.y)}` : '')
  const spelled = steps.map(({ index, id, enters }, at) => {
    const assertion = escaped(id) + (!terminus && at === steps.length - 1 ? bias : '')
    return `/${index}${bracket(assertion)}${enters ? '!' : ''}`
  })
  const assertion = terminus && bracket(escaped(before) + (after ? `,${escaped(after)}` : '') + bias)
  return (entersFirst ? '!' : '') + spelled.join('') + terminus + assertion
}

/**
 * Writes `epubcfi(…)`.
 *
 * @example
 * formatCfi({ kind: 'cfi', path: { steps: [{ index: 6 }, { index: 2, id: 'r' }] } }) // 'epubcfi(/6/2[r])'
 */
export const formatCfi = ({ path, range }: Cfi): string =>
  escapeExpression(`epubcfi(${(range ? [path, range.start, range.end] : [path]).map(formatPath)})`)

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
