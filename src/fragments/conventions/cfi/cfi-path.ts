// One path of an EPUB CFI: its steps, and the place in the last of them.
import { count, decimal, defined } from '../../convention.js'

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

const STEP = /\/(0|[1-9]\d*)/y
const OFFSET = /:(0|[1-9]\d*)/y
const SECONDS = /~([\d.]+)/y
const POSITION = /@([\d.]+):([\d.]+)/y
const ASSERTION = /\[([^[\]()]+)\]/y
const NUMBER = /^(0|[1-9]\d{0,14})(\.\d*[1-9])?$/

// Escaped characters are parked behind a lone surrogate, which well-formed text cannot hold, while the
// grammar's own marks are matched.
const SPECIAL = '^[](),;='
export const park = (text: string): string =>
  text.toWellFormed().replace(/\^([\^[\](),;=])/g, (_, mark) => `\ud800${SPECIAL.indexOf(mark)}`)
const unpark = (text?: string): string | undefined =>
  text?.replace(/\ud800(\d)/g, (_, index) => SPECIAL[index] as string) || undefined

/** Reads one path of parked text from `start`, and tells where it stopped. */
export function parsePath(text: string, start: number): [path: CfiPath | undefined, end: number] {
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
  // foliate-js ends a range's parent with the `!`.
  const takeIndirection = (): true | undefined => take(start === 0 ? /!(?=[/:~@,])/y : /!(?=[/:~@])/y) && true

  path.entersFirst = takeIndirection()
  for (let step = take(STEP); step; step = take(STEP)) {
    const [id, more] = takeAssertion()
    valid &&= more === undefined
    path.steps.push(defined({ index: count(step[0] as string), id, enters: takeIndirection() }))
  }

  const [offset] = take(OFFSET) ?? []
  if (offset) {
    const [before, after] = takeAssertion()
    Object.assign(path, { offset: count(offset), before, after })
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

export function formatPath({
  steps,
  entersFirst,
  offset,
  seconds,
  position,
  before,
  after,
  side,
}: CfiPath): string {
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
