// A file that pages take in is read as a part of each: its links start there, and it has their ids.
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import type { Lookup } from '../../workspace/lookup.js'
import type { Addition } from './site.js'

export const A_PART = 'The file is a part of other pages'

/** What a part's relative link reaches from the pages that show it. Nothing unless they agree on a page, or on none. */
export function agreed([first, ...others]: Lookup[]): Lookup | undefined {
  const isAgreed =
    first?.status === 'found'
      ? others.every((other) => other.status === 'found' && other.entry === first.entry)
      : others.every(({ status }) => status === first?.status)
  return isAgreed ? first : undefined
}

export class Parts {
  readonly #takers: () => Map<Entry, Entry[]>

  /** No page is read until a question is asked. `takenBy` gives the files that one takes in. */
  constructor(pages: () => Entry[], takenBy: (page: Entry) => (Entry | undefined)[]) {
    this.#takers = once(() => {
      const takers = new Map<Entry, Entry[]>()
      for (const page of pages())
        for (const part of takenBy(page)) if (part) takers.set(part, [...(takers.get(part) ?? []), page])
      return takers
    })
  }

  /** The files that take in a part, also by way of other parts. */
  takersOf(part: Entry): Entry[] {
    const files = new Set([part])
    for (const file of files) for (const taker of this.#takers().get(file) ?? []) files.add(taker)
    return [...files].slice(1)
  }

  /** The ids around a file. If it is only a part and nothing is seen to take it in, they cannot be known. */
  idsAround(file: Entry, isOnlyPart: boolean): Addition[] {
    const takers = this.takersOf(file)
    if (takers.length === 0) return isOnlyPart ? [{ reason: A_PART, isOwn: true }] : []
    return takers.map((taker) => ({ markdown: taker, isOwn: true }))
  }
}
