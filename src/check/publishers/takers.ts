import type { Entry } from '../workspace/entry.js'
import { isThere } from '../workspace/lookup.js'
import type { Parts } from './site/parts.js'
import type { Site } from './site/site.js'

/** A file that pages take in has its links followed from each of them too, and only so if it is no page itself. */
export const alsoFromTakers =
  (locate: Site['locate'], parts: Parts, isPage: (file: Entry) => boolean): Site['locate'] =>
  (asked, from) => {
    const own = locate(asked, from)
    if (isThere(own) && isPage(from)) return own
    const taken = parts
      .takersOf(from)
      .filter(isPage)
      .map((taker) => locate(asked, taker))
    // A path whose folders are there from the file's own place is written for that place.
    const isNearlyThere = own.status === 'missing' && own.names.length === 1 && asked.path.includes('/')
    return taken.find(isThere) ?? (isPage(from) || isThere(own) || isNearlyThere ? own : (taken[0] ?? own))
  }
