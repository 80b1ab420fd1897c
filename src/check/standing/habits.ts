// Slips differ from each other. Where links that are spelled alike nearly all lead nowhere, their authors more likely
// follow a rule that is not known.
import type { PageLink } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { stepsOf } from '../workspace/lookup.js'
import { extensionOf } from '../workspace/paths.js'

const FEWEST_OF_A_HABIT = 3
/** A rule for ids may agree with ours on plain headings, so more of its links are found by chance. */
const SMALLEST_SHARE = { path: 0.7, fragment: 0.6 }
const PICTURE = /^\.(png|jpe?g|gif|svg|webp|avif)$/

type Part = keyof typeof SMALLEST_SHARE

/** The different targets of the links that have one trait in one place. */
interface Kind {
  dead: Set<string>
  sound: Set<string>
}

/** The part of a dead link that is at fault. */
export const faultyPartOf = ({ lookup }: PageLink): Part => (lookup.status === 'found' ? 'fragment' : 'path')

const startOf = (path: string): string => (path[0] === '/' ? '/' : '.')
const spellingOf = (path: string): string => `${startOf(path)}*${extensionOf(path).replace(PICTURE, '.png')}`

function traitsOf({ path }: PageLink, part: Part): string[] {
  if (part === 'fragment') return [path === '' ? '#' : '*#']
  const { up, names } = stepsOf(path)
  return [startOf(path), spellingOf(path), `${startOf(path)}${up}/${names[0]}`]
}

/** A link has each of its traits in its file, and in each folder around that. */
function keysOf(link: PageLink, part: Part): string[] {
  const { source, lookup, fragment } = link
  const places: Entry[] = [source.file, ...source.file.ancestors]
  const keys = traitsOf(link, part).flatMap((trait) => places.map(({ path }) => `${trait}\0${path}`))
  if (part === 'path' || lookup.status !== 'found') return keys
  const marks = new Set(fragment.replace(/[a-z\d-]/g, '').replace(/[A-Z]/g, 'A'))
  return [...keys, `into\0${lookup.entry.path}`, `with\0${[...marks].sort().join('')}`]
}

function targetOf({ lookup, path, fragment }: PageLink, part: Part): string {
  if (lookup.status === 'missing') return [lookup.folder.path, ...lookup.names].join('/')
  return lookup.status === 'found' ? `${lookup.entry.path}#${part === 'fragment' ? fragment : ''}` : path
}

/** How a repository spells its links, and with what success. */
export class Habits {
  readonly #kinds = new Map<string, Kind>()

  /** The path of each link among `others` is sound, or once was. Its fragment is if its verdict says so. */
  constructor(dead: PageLink[], others: PageLink[]) {
    for (const link of dead) {
      const part = faultyPartOf(link)
      for (const key of keysOf(link, part)) {
        const kind = this.#kinds.get(key) ?? { dead: new Set(), sound: new Set() }
        this.#kinds.set(key, kind)
        kind.dead.add(targetOf(link, part))
      }
    }
    for (const link of others) {
      if (link.path !== '') this.#addSound(link, 'path')
      if (link.fragment !== '' && link.verdict === 'found') this.#addSound(link, 'fragment')
    }
  }

  /** Whether a dead link is one of several that are spelled alike, of which few are sound. */
  has(link: PageLink): boolean {
    const share = SMALLEST_SHARE[faultyPartOf(link)]
    return this.#severalLike(link).some(({ dead, sound }) => dead.size >= share * (dead.size + sound.size))
  }

  /** Whether none of those is sound. */
  hasWithoutException(link: PageLink): boolean {
    return this.#severalLike(link).some(({ sound }) => sound.size === 0)
  }

  /** Whether most paths in the repository that start and end as this dead one does are sound. */
  isUsuallySound({ path, source }: PageLink): boolean {
    const kind = this.#kinds.get(`${spellingOf(path)}\0${source.file.root.path}`)
    return kind !== undefined && kind.sound.size >= FEWEST_OF_A_HABIT * kind.dead.size
  }

  #severalLike(link: PageLink): Kind[] {
    return keysOf(link, faultyPartOf(link))
      .flatMap((key) => this.#kinds.get(key) ?? [])
      .filter(({ dead }) => dead.size >= FEWEST_OF_A_HABIT)
  }

  #addSound(link: PageLink, part: Part): void {
    for (const key of keysOf(link, part)) this.#kinds.get(key)?.sound.add(targetOf(link, part))
  }
}
