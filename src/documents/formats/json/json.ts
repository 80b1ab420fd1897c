import { reasonOf } from '../../../base/error.js'
import { formatJsonPointer } from '../../../fragments/conventions/json-pointer.js'
import type { Reading } from '../../../fragments/registry.js'
import type { Span } from '../../../locate/fold.js'
import { citeUnits } from '../../citations.js'
import { badDocument } from '../../limits.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'

/** A value's place in the source. Slicing the source keeps numbers that JavaScript would round. */
interface Place extends Span {
  key: string
  depth: number
  parent: Place | undefined
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    badDocument(`The JSON is broken: ${reasonOf(error)}`)
  }
}

function endOfString(text: string, start: number): number {
  let at = start + 1
  while (text[at] !== '"') at += text[at] === '\\' ? 2 : 1
  return at + 1
}

/** Every value in valid JSON, as it begins. A container's `end` is set when it closes. */
function* placesIn(text: string): Generator<Place> {
  const token = /[[\]{}"]|[^\s[\]{}",:]+/g
  const counts: number[] = []
  let parent: Place | undefined
  let key: string | undefined
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const { 0: mark, index: start } = found
    if (mark === '"') token.lastIndex = endOfString(text, start)
    if (parent && (mark === ']' || mark === '}')) {
      parent.end = token.lastIndex
      parent = parent.parent
      counts.pop()
    } else if (parent && text[parent.start] === '{' && key === undefined)
      key = JSON.parse(text.slice(start, token.lastIndex))
    else {
      const depth = counts.length
      const place: Place = { start, end: token.lastIndex, key: key ?? `${counts[depth - 1]}`, depth, parent }
      if (depth) counts[depth - 1] = (counts[depth - 1] as number) + 1
      key = undefined
      if (mark === '[' || mark === '{') {
        parent = place
        counts.push(0)
      }
      yield place
    }
  }
}

const textAt = (text: string, { start, end }: Span): string =>
  text[start] === '"' ? JSON.parse(text.slice(start, end)) : text.slice(start, end)

export function select(document: Content, readings: Reading[]): Target[] | string | undefined {
  const reading = readings.find((candidate) => candidate.kind === 'json-pointer')
  if (!reading) return undefined
  const text = document.text()
  parseJson(text)
  // Of two equal keys the later wins, as in `JSON.parse`.
  const trail: Place[] = []
  for (const place of placesIn(text)) {
    if (
      place.depth === 0 ||
      (place.parent === trail[place.depth - 1] && place.key === reading.path[place.depth - 1])
    ) {
      trail.length = place.depth
      trail.push(place)
    }
  }
  const place = trail[reading.path.length]
  if (!place) {
    const reached = formatJsonPointer({ ...reading, path: reading.path.slice(0, trail.length - 1) })
    return `There is no "${reading.path[trail.length - 1]}" in ${reached || 'the document'}`
  }
  const { start, end } = place
  return [
    {
      kind: reading.kind,
      text: textAt(text, place),
      value: JSON.parse(text.slice(start, end)),
      start,
      end,
      line: document.lines().lineAt(start),
    },
  ]
}

/** Leaves out what a later equal key hides, since no pointer leads there. */
function reachable(places: Place[]): Place[] {
  const nameOf = ({ parent, key }: Place): string => `${parent?.start}/${key}`
  const latest = new Map(places.map((place) => [nameOf(place), place]))
  const kept = new Set<Place>()
  for (const place of places) {
    if (latest.get(nameOf(place)) === place && (!place.parent || kept.has(place.parent))) kept.add(place)
  }
  return [...kept]
}

/** The value that holds the quote, or else the member that it names. */
export function cite(document: Content, quote: string): Citation[] {
  const text = document.text()
  parseJson(text)
  const places = reachable([...placesIn(text)])
  const pointerTo = (place: Place | undefined): string => {
    const path: string[] = []
    for (let step = place; step?.parent; step = step.parent) path.push(step.key)
    return formatJsonPointer({ kind: 'json-pointer', path: path.reverse() })
  }
  const leaves = places.filter(({ start }) => !'[{'.includes(text[start] as string))
  const values = citeUnits(
    leaves.map((leaf) => textAt(text, leaf)),
    quote,
    (index) => pointerTo(leaves[index]),
  )
  if (values.length) return values
  const members = places.filter(({ parent, key }) => parent && text[parent.start] === '{' && key === quote)
  return members.map((member) => ({ distance: 0, fragment: () => pointerTo(member) }))
}

export const read = (content: Content): Reader => ({
  async follow(readings) {
    const targets = await select(content, readings)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
