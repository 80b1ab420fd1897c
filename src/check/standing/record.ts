// How well hpurl's reading of a repository has fared: where it finds nearly all links, the others are likely to be dead.
import { type PageLink, targetOf } from '../graph/link.js'
import type { Publishers } from '../publishers/publishers.js'
import { faultyPartOf, type Part } from './habits.js'
import { readerOf } from './reader.js'

/** A place bears the reading out if it has so many sound links for each dead one. */
const SOUND_FOR_EACH_DEAD = 3
/** Few keepers leave so many links dead, and so great a share. */
const MANY = 5
const GREAT_SHARE = 0.3

/** A path is borne out by the others of its file, and a fragment by the others into its page. */
const placeOf = (link: PageLink, part: Part): object | undefined =>
  part === 'path' ? link.source.file : targetOf(link)

class Counts {
  readonly dead = new Set<string>()
  readonly sound = new Set<string>()
}

export class TrackRecord {
  readonly #counts = { path: new Map<unknown, Counts>(), fragment: new Map<unknown, Counts>() }

  /** The path of each link among `others` is sound, or once was. Its fragment is if its verdict says so. */
  constructor(
    dead: PageLink[],
    others: PageLink[],
    readonly publishers: Publishers,
  ) {
    for (const link of dead) this.#add(link, faultyPartOf(link), 'dead')
    for (const link of others) {
      if (link.path !== '') this.#add(link, 'path', 'sound')
      if (link.fragment !== '' && link.verdict === 'found') this.#add(link, 'fragment', 'sound')
    }
  }

  /** Whether most links in the place of a dead one are sound. */
  bearsOut(link: PageLink): boolean {
    const { dead, sound } = this.#countsAt(placeOf(link, faultyPartOf(link)), faultyPartOf(link))
    return sound.size >= SOUND_FOR_EACH_DEAD * Math.max(dead.size, 1)
  }

  /** Whether any link in the place of a dead one is sound. */
  hasSoundBeside(link: PageLink): boolean {
    return this.#countsAt(placeOf(link, faultyPartOf(link)), faultyPartOf(link)).sound.size > 0
  }

  /** Whether the reader of a dead link, which is its site or the host, leaves very many of its kind dead. */
  isPoorFor(link: PageLink, fewest = MANY): boolean {
    const { dead, sound } = this.#countsAt(this.#readerOf(link), faultyPartOf(link))
    return dead.size >= fewest && dead.size > GREAT_SHARE * (dead.size + sound.size)
  }

  #readerOf(link: PageLink): unknown {
    return this.publishers.siteOf(link.source.file) ?? readerOf(link, this.publishers)
  }

  #countsAt(key: unknown, part: Part): Counts {
    const counts = this.#counts[part].get(key) ?? new Counts()
    this.#counts[part].set(key, counts)
    return counts
  }

  #add(link: PageLink, part: Part, fate: keyof Counts): void {
    for (const key of [placeOf(link, part), this.#readerOf(link)])
      this.#countsAt(key, part)[fate].add(link.href)
  }
}
