import { syntaxOf } from '../../formats/page.js'
import { type Entry, foldName } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUpNames } from '../../workspace/lookup.js'
import { shownPath } from '../../workspace/paths.js'
import type { Asked } from '../publisher.js'
import { isInside, namesFile, resolveAddress, splitPath } from './addresses.js'
import { isIgnored, type Missing, namedBySteps } from './build-steps.js'

/** As many as browsers follow. */
const MAX_REDIRECTS = 20
type Addresses = RegExp | ((address: string) => boolean)

const GENERATED: Lookup = { status: 'generated', reason: 'The target is not made from Markdown' }
export const IN_A_PART: Lookup = {
  status: 'unchecked',
  reason: 'The file is a part of other pages, where its relative links start',
}
const BY_A_SCRIPT: Lookup = {
  status: 'unchecked',
  reason: 'A script of the repository names the target, and may write it. Check again after that step',
}
export const BY_A_PLUGIN = 'A plugin that is not known may make the page'
export const BY_A_ROUTE = 'A dynamic route may make the page'
export const NOT_EVALUATED = 'cannot be evaluated'
export const EXCUSED = "The site's own check leaves the address out, so something else may serve it"
const BESIDE_SITE: Lookup = { status: 'unchecked', reason: "The link leaves the site's base path" }

/** A folder is served only if it has a page, and then that page has its address. */
export const filesOnly = (lookup: Lookup): Lookup =>
  'entry' in lookup && lookup.entry.kind === 'folder'
    ? { status: 'missing', folder: lookup.entry, names: ['index.md'] }
    : lookup

/** Whether a step before the generator writes what a lookup misses. */
export const isWritten = (lookup: Lookup): boolean =>
  lookup === BY_A_SCRIPT || (lookup.status === 'missing' && isIgnored(lookup))

/** Whether a lookup ends at a page that only the build makes. */
export const isLeftToBuild = (lookup: Lookup): boolean =>
  lookup === GENERATED ||
  isWritten(lookup) ||
  (lookup.status === 'unchecked' &&
    [BY_A_PLUGIN, BY_A_ROUTE, NOT_EVALUATED].some((end) => lookup.reason.endsWith(end)))

export interface Hosting {
  /** The site's path on its host, with `/` at both ends. Nothing if it cannot be known. */
  base: string | undefined
  /** Whether the command that builds the site often sets another base. */
  isBaseLoose?: boolean
  /** Whether `page` is answered with `page.html`. */
  hasCleanUrls?: boolean
}

interface Served {
  prefix: string
  folder: Entry
  /** Which of its files are copied as they are. */
  copies(file: Entry): boolean
}

const keyOf = (address: string): string => address.replace(/\/index\.html$/, '/')

/** The letters of an address's last name, without the number that sorts it. */
const lastNameOf = (address: string): string =>
  foldName(splitPath(keyOf(address).replace(/\/$|\.html$/, '')).name).replace(/^\d+[-_.]|[^\p{L}\p{N}]/gu, '')

/** What a generator would build: which address leads to which file, and which addresses nobody can tell of. */
export class Sitemap {
  readonly #answers = new Map<string, Lookup>()
  readonly #redirects = new Map<string, string>()
  readonly #folded = new Map<string, string[]>()
  readonly #addresses = new Map<Entry, string[]>()
  readonly #unbuilt = new Map<Entry, Lookup>()
  readonly #served: Served[] = []
  readonly #doubts: { affects(address: string): boolean; lookup: Lookup }[] = []
  /** How many pages stand directly in each folder of addresses, and in all below it. */
  readonly #counts = new Map<string, { own: number; all: number }>()

  #lastNames: Set<string> | undefined
  readonly #isNamedBySteps: ReturnType<typeof namedBySteps>

  constructor(
    readonly project: Entry,
    readonly hosting: Hosting,
  ) {
    this.#isNamedBySteps = namedBySteps(project)
  }

  /** A page. Its relative links start at its first address, or at `shownAs` if the generator spells that otherwise. */
  page(address: string, file: Entry, shownAs = address): void {
    this.#addresses.set(file, [...(this.#addresses.get(file) ?? []), shownAs])
    this.alias(address, file)
    let folder = splitPath(keyOf(address).replace(/(?<=.)\/$/, '')).folder
    this.#countAt(folder).own++
    for (; folder !== ''; folder = splitPath(folder.slice(0, -1)).folder) this.#countAt(folder).all++
  }

  /** An address that shows a page, and is not that page's own. */
  alias(address: string, file: Entry): void {
    const key = keyOf(address)
    if (this.#answers.get(key)?.status === 'found') return
    this.#answers.set(key, syntaxOf(file.name) === 'markdown' ? { status: 'found', entry: file } : GENERATED)
    this.#folded.set(foldName(key), [...(this.#folded.get(foldName(key)) ?? []), key])
  }

  /** Pages and files that the generator makes without a source. */
  generated(...addresses: string[]): void {
    for (const key of addresses.map(keyOf))
      if (this.#answers.get(key)?.status !== 'found') this.#answers.set(key, GENERATED)
  }

  /** `to` is an address, which may have a fragment, or a URL. */
  redirect(from: string, to: string): void {
    this.#redirects.set(keyOf(from), to)
  }

  redirects(from: string): boolean {
    return this.#redirects.has(keyOf(from))
  }

  /** A source that the generator leaves out. `why` completes "… is not built: ". */
  unbuilt(address: string, file: Entry, why: string): void {
    const lookup: Lookup = { status: 'dead', message: `${shownPath(file.path)} is not built: ${why}` }
    this.#unbuilt.set(file, lookup)
    if (!this.#answers.has(keyOf(address))) this.#answers.set(keyOf(address), lookup)
  }

  /** A folder whose files lie under a prefix. */
  serve(prefix: string, folder: Entry | undefined, copies: Served['copies'] = () => true): void {
    if (folder?.kind === 'folder') this.#served.push({ prefix, folder, copies })
  }

  /** Addresses that may be there although no file shows them. */
  doubt(affected: Addresses, reason: string, isRedirect = false): void {
    const affects = affected instanceof RegExp ? (to: string) => affected.test(to) : affected
    this.#doubts.push({ affects, lookup: { status: 'unchecked', reason, isRedirect } })
  }

  /** Addresses that may lead on to others. */
  mayRedirect(affected: Addresses, reason: string): void {
    this.doubt(affected, reason, true)
  }

  /**
   * Whether an address lies where sources make the pages or files, and so is not likely to be a plugin's. The top of
   * the site counts only if a good share of the pages stand there.
   */
  isAmongSources(address: string): boolean {
    const { folder, name } = splitPath(keyOf(address).replace(/(?<=.)\/$/, ''))
    if (/\.(?!html$|mdx?$)\w{2,5}$/.test(name))
      return folder !== '/' && this.#filesAt(folder).some(([{ status }]) => status === 'found')
    const { own = 0, all = 0 } = this.#counts.get(folder) ?? {}
    return own > 0 && (folder !== '/' || own * 4 >= all)
  }

  /** Whether some page's address ends as this one does. What moves pages in bulk changes only how their addresses start. */
  endsLikeAPage(address: string): boolean {
    this.#lastNames ??= new Set([...this.#answers.keys()].map(lastNameOf))
    return this.#lastNames.has(lastNameOf(address))
  }

  /** The addresses of a page, or of a file that is copied. */
  addressesOf(file: Entry): string[] {
    return (
      this.#addresses.get(file) ??
      this.#served
        .filter(({ folder, copies }) => isInside(file, folder) && copies(file))
        .map(({ prefix, folder }) => prefix + file.pathFrom(folder))
    )
  }

  /** What a link that names a source file reaches. `address` is where the page would be if the file were there. */
  ofSource(lookup: Lookup, address?: string): Lookup {
    if (lookup.status === 'found') return this.#unbuilt.get(lookup.entry) ?? lookup
    if (lookup.status !== 'missing') return lookup
    if (!isIgnored(lookup) && this.#isNamedBySteps(lookup.names[0], lookup.folder)) return BY_A_SCRIPT
    return (address !== undefined && this.#doubtOf(address)) || lookup
  }

  /** Where a browser comes that follows a link from a page. `path` is the link's, as the generator writes it. */
  follow({ href, path: written }: Pick<Asked, 'href' | 'path'>, from: Entry, path = written): Lookup {
    const { base = '/', isBaseLoose } = this.hosting
    const [own] = path.startsWith('/') ? ['/'] : this.addressesOf(from)
    if (own === undefined) return IN_A_PART
    const { address } = resolveAddress(path, base + own.slice(1))
    const lookup = this.at(`${address}/`.startsWith(base) ? address.slice(base.length - 1) || '/' : address)
    if (this.hosting.base === undefined && !isThere(lookup) && path.startsWith('/'))
      return bestOf([lookup, this.at(address.replace(/^\/[^/]*\/?/, '/'))])
    if (`${address}/`.startsWith(base) || (isBaseLoose && isThere(lookup))) return lookup
    if (!path.startsWith('/') || address === '/') return BESIDE_SITE
    if (lookup.status !== 'found') return this.isAmongSources(address) ? lookup : BESIDE_SITE
    const suggestion = href.startsWith('/') ? base + href.slice(1) : undefined
    return { status: 'dead', message: `${path} is outside the site, which is under ${base}`, suggestion }
  }

  /** As `follow`, where the generator puts the base before a path that starts with `/`. */
  followInSite(asked: Pick<Asked, 'href' | 'path'>, from: Entry, path = asked.path): Lookup {
    return path.startsWith('/') ? this.at(resolveAddress(path, '/').address) : this.follow(asked, from, path)
  }

  at(address: string, redirects = 0): Lookup {
    const key = keyOf(address)
    const spellings = key.endsWith('/') ? [key] : [key, `${key}/`]
    if (this.hosting.hasCleanUrls && !key.endsWith('/')) spellings.splice(1, 0, keyOf(`${key}.html`))
    const answers = spellings.flatMap((spelling) => this.#answers.get(spelling) ?? [])
    const page = answers.find(isThere)
    if (page) return page
    const files = spellings.flatMap((spelling) => this.#copiesAt(spelling.replace(/\/$/, '/index.html')))
    const file = files.find(isThere)
    if (file) return file
    const [to] = spellings.flatMap((spelling) => this.#redirects.get(spelling) ?? [])
    if (to !== undefined) return this.#redirected(address, to, redirects)
    const others = [
      ...answers,
      ...files,
      ...spellings.flatMap((spelling) => this.#inOtherCase(spelling, address)),
    ]
    return others.length > 0 ? bestOf(others as [Lookup]) : (this.#doubtOf(address) ?? this.#missing(address))
  }

  #redirected(from: string, to: string, redirects: number): Lookup {
    if (/^([a-z][\w+.-]*:|\/\/)/i.test(to)) return { status: 'external' }
    if (redirects >= MAX_REDIRECTS) return { status: 'dead', message: `${from} redirects in a circle` }
    const [, path = '', fragment] = /^([^?#]*)[^#]*(?:#(.*))?/s.exec(to) ?? []
    const lookup = this.at(resolveAddress(path, from).address, redirects + 1)
    if (lookup.status === 'found') return fragment ? { fragment, ...lookup } : lookup
    const isLost = lookup.status === 'missing' || lookup.status === 'wrong-case'
    return isLost ? { status: 'dead', message: `${from} redirects to ${to}, which does not exist` } : lookup
  }

  #filesAt(address: string): [Lookup, Served][] {
    return this.#served
      .filter(({ prefix }) => address.startsWith(prefix))
      .map((served) => {
        const names = address.slice(served.prefix.length).split('/').filter(Boolean)
        return [lookUpNames(served.folder, names), served]
      })
  }

  #copiesAt(address: string): Lookup[] {
    return this.#filesAt(address).flatMap(([lookup, { copies }]) => {
      const isCopied = 'entry' in lookup && lookup.entry.kind !== 'folder' && copies(lookup.entry)
      return isCopied || lookup.status === 'unchecked' ? [lookup] : []
    })
  }

  /** The names are spelled as `asked` is: with or without `.html`, and with or without `index.html`. */
  #inOtherCase(address: string, asked: string): Lookup[] {
    const [spelling = '', ...others] = this.#folded.get(foldName(address)) ?? []
    const page = this.#answers.get(spelling)
    if (page?.status !== 'found') return []
    const ending = /(\/index)?\.html$/i.exec(asked)?.[0].toLowerCase() ?? ''
    const names = (spelling.replace(/(\/|\.html)$/, '') + ending).split('/').filter(Boolean)
    return [{ status: 'wrong-case', entry: page.entry, names, isOnlyMatch: others.length === 0 }]
  }

  #doubtOf(address: string): Lookup | undefined {
    return this.#doubts.find(({ affects }) => affects(address))?.lookup
  }

  /** The folder that the address comes nearest to is where suggestions are looked for, unless a build may write it in another. */
  #missing(address: string): Lookup {
    const places = this.#filesAt(address)
      .flatMap(([lookup]): Missing[] => {
        if (lookup.status === 'missing') return [lookup]
        return lookup.status === 'found' && lookup.entry.kind === 'folder'
          ? [{ status: 'missing', folder: lookup.entry, names: ['index.md'] }]
          : []
      })
      .sort((a, b) => a.names.length - b.names.length)
    const ignored = places.find((place) => isIgnored(place) && !this.#hidesPages(place, address))
    const [, top = '', ...rest] = address.split('/')
    const fewest = places[0]?.names.length ?? Infinity
    // Where pages stand in a folder that has another name on disk, no folder is missing.
    const isRenamed = fewest > 1 && this.isAmongSources(address)
    const isNamed = () =>
      places.some(({ names, folder }) => names.length === fewest && this.#isNamedBySteps(names[0], folder)) ||
      (fewest > rest.filter(Boolean).length && !this.#counts.has(`/${top}/`) && this.#isNamedBySteps(top))
    if (!ignored && !isRenamed && isNamed()) return BY_A_SCRIPT
    const nearest = ignored ?? places.find(({ names }) => names[0] !== 'index.md')
    const { folder = this.project, names = [splitPath(address).name] } = nearest ?? {}
    const message = `The site has no page or file at ${this.hosting.base ?? '/'}${address.slice(1)}`
    return { status: 'missing', folder, names, message }
  }

  /** A build may fill a folder such as `public/docs` with copies of the pages under `/docs/`. It adds no page there. */
  #hidesPages({ folder, names: [first] }: Missing, address: string): boolean {
    const isOfPages = this.#served.some(({ prefix }) => prefix === `/${first}/` && address.startsWith(prefix))
    const isCopied = this.#served.some((served) => served.prefix === '/' && served.folder === folder)
    return (
      isOfPages &&
      isCopied &&
      !namesFile(address) &&
      isIgnored({ status: 'missing', folder, names: [first as string, 'any'] })
    )
  }

  #countAt(folder: string): { own: number; all: number } {
    const count = this.#counts.get(folder) ?? { own: 0, all: 0 }
    this.#counts.set(folder, count)
    return count
  }
}
