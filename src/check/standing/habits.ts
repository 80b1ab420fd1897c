// Slips differ from each other. Where links that are spelled alike nearly all lead nowhere, their authors more likely
// follow a rule that is not known.
import type { PageLink } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { stepsOf } from '../workspace/lookup.js'
import { extensionOf } from '../workspace/paths.js'
import { hasNamesake } from './namesakes.js'

/** So many targets are a habit even in one file. So are a few paths, and a few fragments from as many files. */
const MANY = 8
const FEW = 3
/** A rule for ids may agree with ours on plain headings, so more of its links are found by chance. */
const SMALLEST_SHARE = { path: 0.7, fragment: 0.6 }
const PICTURE = /^\.(png|jpe?g|gif|svg|webp|avif)$/

export type Part = keyof typeof SMALLEST_SHARE

/** The different targets of the links that have one trait in one place. */
interface Kind {
  dead: Set<string>
  sound: Set<string>
  /** Those that hold the dead links. */
  files: Set<Entry>
  /** The dead targets whose names are those of something elsewhere. */
  misplaced: Set<string>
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

/** A slip that is copied from folder to folder counts once. */
const targetOf = ({ path, fragment }: PageLink, part: Part): string =>
  part === 'fragment' ? fragment : stepsOf(path).names.join('/')

const isMisplaced = (link: PageLink): boolean => link.lookup.status === 'missing' && hasNamesake(link)

/** The pages of a folder have many links in common. One of each is enough, but for the files that have dead ones. */
function withoutRepeats(links: PageLink[], withDead: Set<Entry>): PageLink[] {
  const met = new Map<Entry | undefined, Set<string>>()
  return links.filter(({ href, source: { file } }) => {
    const inFolder = met.get(file.parent) ?? new Set()
    const isNew = !inFolder.has(href)
    met.set(file.parent, inFolder.add(href))
    return isNew || withDead.has(file)
  })
}

/** How a repository spells its links, and with what success. */
export class Habits {
  /** Whether any kind of path is often dead, which shows that something builds a site. */
  readonly showBuild: boolean
  readonly #kinds = new Map<string, Kind>()

  /** The path of each link among `others` is sound, or once was. Its fragment is if its verdict says so. */
  constructor(dead: PageLink[], others: PageLink[]) {
    for (const link of dead) {
      const part = faultyPartOf(link)
      const [target, isElsewhere] = [targetOf(link, part), isMisplaced(link)]
      for (const key of keysOf(link, part)) {
        const kind = this.#kinds.get(key) ?? {
          dead: new Set(),
          sound: new Set(),
          files: new Set(),
          misplaced: new Set(),
        }
        this.#kinds.set(key, kind)
        kind.dead.add(target)
        kind.files.add(link.source.file)
        if (isElsewhere) kind.misplaced.add(target)
      }
    }
    for (const link of withoutRepeats(others, new Set(dead.map(({ source }) => source.file)))) {
      if (link.path !== '') this.#addSound(link, 'path')
      if (link.fragment !== '' && link.verdict === 'found') this.#addSound(link, 'fragment')
    }
    this.showBuild = dead.some((link) => faultyPartOf(link) === 'path' && this.hasOften(link))
  }

  /** Whether a dead link is one of several that are spelled alike, of which few are sound. */
  has(link: PageLink): boolean {
    return this.#habitsOf(link).length > 0
  }

  /** Whether they are many. */
  hasOften(link: PageLink): boolean {
    return this.#habitsOf(link).some(({ dead }) => dead.size >= MANY)
  }

  /** Whether they are many, and none is sound. */
  hasWithoutException(link: PageLink): boolean {
    return this.#habitsOf(link).some(({ dead, sound }) => dead.size >= MANY && sound.size === 0)
  }

  /** Whether many that are spelled as this one name something elsewhere. A search by name agrees with ours by chance. */
  oftenMisplaces(link: PageLink): boolean {
    return isMisplaced(link) && (this.#spelledLike(link)?.misplaced.size ?? 0) >= MANY
  }

  /** Whether most paths in the repository that start and end as this dead one does are sound. */
  isUsuallySound(link: PageLink): boolean {
    const kind = this.#spelledLike(link)
    return kind !== undefined && kind.sound.size >= FEW * kind.dead.size
  }

  #spelledLike({ path, source }: PageLink): Kind | undefined {
    return this.#kinds.get(`${spellingOf(path)}\0${source.file.root.path}`)
  }

  #habitsOf(link: PageLink): Kind[] {
    const part = faultyPartOf(link)
    return keysOf(link, part)
      .flatMap((key) => this.#kinds.get(key) ?? [])
      .filter(({ dead, files }) => dead.size >= (part === 'path' || files.size >= FEW ? FEW : MANY))
      .filter(({ dead, sound }) => dead.size >= SMALLEST_SHARE[part] * (dead.size + sound.size))
  }

  #addSound(link: PageLink, part: Part): void {
    const target = targetOf(link, part)
    for (const key of keysOf(link, part)) this.#kinds.get(key)?.sound.add(target)
  }
}
