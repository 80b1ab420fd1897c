import { percentDecode } from '../../core/decode.js'
import type { Entry } from './entry.js'

/** Where a link's path leads. */
export type Lookup =
  | { status: 'found'; entry: Entry }
  /** `names` are the path's last segments as they should be. */
  | { status: 'wrong-case'; entry: Entry; names: string[]; isOnlyMatch: boolean }
  /** `folder` is as far as the path is sound, and `names` are the rest. */
  | { status: 'missing'; folder: Entry; names: string[] }
  /** With `pages`, it leaves only that folder, which is all that a generator publishes. */
  | { status: 'above-root'; names: string[]; pages?: Entry }
  | { status: 'unchecked' }

export const decodeSegment = (segment: string): string =>
  segment.includes('%') ? percentDecode(segment) : segment

/** A path as a number of steps up and then names. Dot segments go before any name is looked at, as in a URL. */
export function stepsOf(path: string): { up: number; names: string[] } {
  let up = 0
  const names: string[] = []
  for (const segment of path.split('/')) {
    const name = decodeSegment(segment)
    if (name === '..') up += names.pop() === undefined ? 1 : 0
    else if (name !== '' && name !== '.') names.push(name)
  }
  return { up, names }
}

export function lookUpNames(start: Entry, names: string[]): Lookup {
  let entry = start
  let isExact = true
  let isOnlyMatch = true
  for (let depth = 0; depth < names.length; depth++) {
    const name = names[depth] as string
    let child = entry.children.get(name)
    if (!child) {
      if (entry.kind === 'outside' || entry.failure) return { status: 'unchecked' }
      const alike = entry.alike(name)
      child = alike[0]
      if (!child) return { status: 'missing', folder: entry, names: names.slice(depth) }
      isExact = false
      isOnlyMatch &&= alike.length === 1
    }
    entry = child
  }
  if (isExact) return { status: 'found', entry }
  return { status: 'wrong-case', entry, names: entry.pathFrom(start).split('/'), isOnlyMatch }
}

/** Follows the path of a URL, with its percent escapes, from a folder. */
export function lookUp(folder: Entry, path: string): Lookup {
  const { up, names } = stepsOf(path)
  let start: Entry | undefined = folder
  for (let step = 0; step < up; step++) start = start?.parent
  return start ? lookUpNames(start, names) : { status: 'above-root', names }
}

/** The first that finds its entry; or else the first that is unchecked, or in the wrong case; or else the first. */
export function bestOf(lookups: [Lookup, ...Lookup[]]): Lookup {
  const first = (wanted: Lookup['status']) => lookups.find(({ status }) => status === wanted)
  return first('found') ?? first('unchecked') ?? first('wrong-case') ?? lookups[0]
}
