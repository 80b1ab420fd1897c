import { percentDecode } from '../../core/decode.js'
import type { Entry } from './entry.js'

/** A file or folder is there. */
export interface Found {
  status: 'found'
  entry: Entry
  /** The file that holds the ids, if it is another: a folder's README. */
  shown?: Entry
  /** What to look for there in place of the link's own fragment, as after a redirect. Empty if nothing is left to. */
  fragment?: string
  /** On GitHub, a file is also shown as numbered lines, and with `?plain=1` only so. */
  view?: 'lines' | 'either'
}

/** Where a link's path leads: it is there, it is not, or nobody can tell. */
export type Lookup =
  | Found
  /** The page is there, but no file shows its ids. `reason` says so to a link with a fragment. */
  | { status: 'generated'; reason: string }
  /** It leaves the site. */
  | { status: 'external' }
  /** `names` are the path's last segments as they should be. */
  | { status: 'wrong-case'; entry: Entry; names: string[]; isOnlyMatch: boolean }
  /** `folder` is as far as the path is sound, and `names` are the rest. `message` replaces "… does not exist". */
  | { status: 'missing'; folder: Entry; names: string[]; message?: string }
  /** Not there, for another cause than a missing file: a draft, a circle of redirects. `suggestion` is a whole link. */
  | { status: 'dead'; message: string; suggestion?: string | undefined }
  /** With `pages`, it leaves only that folder, which is all that a generator publishes. */
  | { status: 'above-root'; names: string[]; pages?: Entry }
  /** `reason` is a sentence without a full stop, the same for every link that has this cause. */
  | { status: 'unchecked'; reason: string; isRedirect?: boolean }

export const decodeSegment = (segment: string): string =>
  segment.includes('%') ? percentDecode(segment) : segment

/** A path as a number of steps up and then names. Dot segments go before any name is looked at, as in a URL. */
export function stepsOf(path: string): { up: number; names: string[] } {
  let up = 0
  const names: string[] = []
  const hasEscapes = path.includes('%')
  // This runs for every link, and `split` would take twice as long.
  for (let start = 0, end = 0; start < path.length; start = end + 1) {
    end = path.indexOf('/', start)
    if (end < 0) end = path.length
    const name = hasEscapes ? decodeSegment(path.slice(start, end)) : path.slice(start, end)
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
      if (entry.kind === 'outside')
        return { status: 'unchecked', reason: 'A symbolic link leads out of the root' }
      if (entry.failure) return { status: 'unchecked', reason: 'A folder on the way cannot be listed' }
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

/** Whether a path is found from some folder around a file. */
export const isFoundFromAbove = (path: string, { ancestors }: Entry): boolean =>
  ancestors.some((folder) => lookUp(folder, path).status === 'found')

/** The first that finds its entry; or else the first that is unchecked, or in the wrong case; or else the first. */
export function bestOf(lookups: [Lookup, ...Lookup[]]): Lookup {
  const first = (wanted: Lookup['status']) => lookups.find(({ status }) => status === wanted)
  return (
    first('found') ??
    first('generated') ??
    first('unchecked') ??
    first('wrong-case') ??
    first('dead') ??
    lookups[0]
  )
}

export const isThere = ({ status }: Lookup): boolean =>
  status === 'found' || status === 'generated' || status === 'external'
