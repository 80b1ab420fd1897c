import { posix } from 'node:path'
import { once } from '../../../documents/once.js'
import { indexLines } from '../../../documents/source/lines.js'
import { groupBy } from '../../group-by.js'
import type { Notice } from '../../types.js'
import type { Entry } from '../../workspace/entry.js'
import { isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import { cleanUrlsIn } from '../hosts/clean-urls.js'
import { allRedirectsIn, isFallback, type Redirect, redirected, redirectsIn } from '../hosts/redirects.js'
import type { Asked, Navigation, Publisher } from '../publisher.js'
import type { MarkdownReading } from '../reading.js'
import { GENERATORS, type GeneratorName } from '../registry.js'
import { isMarkdown, isMarkdownLink, isPart, namesFile } from './addresses.js'
import { completesLinks } from './components.js'
import { assemble, idRulesOf } from './page-ids.js'
import { A_PART } from './parts.js'
import { Project } from './project.js'
import type { Menu, Site } from './site.js'
import { IN_A_PART, isLeftToBuild, isWritten } from './sitemap.js'
import { slipIn } from './vocabulary.js'

const REWRITTEN: Lookup = { status: 'unchecked', reason: 'A plugin may rewrite the link' }

const REDIRECTS_TO_WRITTEN: Lookup = {
  status: 'unchecked',
  reason: 'The address redirects to a page that a build step may write. Check again after that step',
  isRedirect: true,
}

const COMPLETED: Lookup = {
  status: 'unchecked',
  reason: 'The component that holds the link adds to its address',
}

/** A build makes a page's name and its ids from the repository's text, so they have no word that is nowhere in it. */
function misspelled(lookup: Lookup, { path, fragment }: Asked, from: Entry): Lookup | undefined {
  if (namesFile(path) || !isLeftToBuild(lookup)) return undefined
  const name = lookup.status === 'generated' ? '' : posix.basename(path).replace(/\.(mdx?|html)$/, '')
  const word = slipIn(/[/=?:]/.test(fragment) ? name : `${name} ${fragment}`, from)
  if (word === undefined) return undefined
  return {
    status: 'dead',
    message: `A build may write ${path}, but nothing in the repository has the word "${word}"`,
  }
}

/** A generator's project, as the publisher of its pages. */
export class OpenSite implements Publisher {
  readonly #redirects: () => Redirect[]
  readonly #completesLinks: ReturnType<typeof completesLinks>
  readonly #labels = new Map<Entry, Set<string>>()
  readonly #cleanUrls = once(() => cleanUrlsIn([this.project.folder, ...this.project.folder.ancestors]))

  constructor(
    readonly generator: GeneratorName,
    readonly project: Project,
    readonly site: Site,
    readonly reading: MarkdownReading,
    redirects: Redirect[],
  ) {
    this.#completesLinks = completesLinks(project.folder)
    this.#redirects = once(() => {
      const copied = site.sitemap().at('/_redirects')
      const all = [...redirectsIn(copied.status === 'found' ? [copied.entry.parent] : []), ...redirects]
      // A generator builds every page that it has. A rule that sends all else to one page only hides a dead link.
      return all.filter((rule) => !isFallback(rule))
    })
  }

  locate(asked: Asked, { file }: { file: Entry }): Lookup {
    if (asked.path === '') return this.site.locateFragment?.(asked, file) ?? { status: 'found', entry: file }
    const lookup = this.site.locate(asked, file)
    if (lookup.status === 'missing' && asked.path[0] !== '/' && this.#isUnplacedPart(file)) return IN_A_PART
    if (!isThere(lookup) && this.#mayBeRewritten(asked, file, lookup)) return REWRITTEN
    if (!isThere(lookup) && asked.kind === 'component' && this.#completesLinks(asked.href, file))
      return COMPLETED
    const last = this.#orRedirected(
      isThere(lookup) ? lookup : (this.#withHtml(asked, file) ?? lookup),
      asked,
      file,
    )
    return (last === lookup && misspelled(lookup, asked, file)) || last
  }

  /** For a file that is copied as it is, and so has none of its links rewritten. */
  follow(asked: Asked, file: Entry): Lookup {
    return this.#orRedirected(this.site.sitemap().follow(asked, file), asked, file)
  }

  addressIn(href: string, { file }: { file: Entry }): string | undefined {
    return this.site.addressIn?.(href, file)
  }

  definesElsewhere(label: string, { file }: { file: Entry }): boolean {
    const labels = this.#labels.get(file) ?? assemble(file, this.site, this.reading).labels
    this.#labels.set(file, labels)
    return labels.has(label.toLowerCase())
  }

  whyUndefined(label: string): string | undefined {
    return this.site.whyUndefined?.(label)
  }

  idsOf(file: Entry) {
    const rules = idRulesOf(file, this.site, this.reading)
    return this.#isUnplacedPart(file) ? { ...rules, whyUnknown: () => A_PART } : rules
  }

  addressesOf(file: Entry): string[] {
    return this.site.sitemap().addressesOf(file)
  }

  redirectFor: NonNullable<Publisher['redirectFor']> = (old, now) => {
    if (old.address === undefined || now.address === undefined) return undefined
    return this.site.redirectFor(
      { address: old.address, path: old.file },
      { address: now.address, path: now.file.path },
    )
  }

  get notices(): Notice[] {
    return this.project.notices
  }

  navigation(): Navigation[] {
    return (this.site.menus ?? []).flatMap((menu) => this.#navigationOf(menu))
  }

  #navigationOf({ entries, locate }: Menu): Navigation[] {
    const written = [...new Set(entries)].flatMap(({ text, parts: { origin } }) =>
      text && origin ? { href: text, ...origin } : [],
    )
    return [...groupBy(written, ({ file }) => file)].flatMap(([path, all]) => {
      const file = this.project.folder.at(path)
      if (!file) return []
      const text = readSettings(file)
      const lines = indexLines(text)
      // An entry with escapes is not written as it reads, and could not be mended in place.
      const links = all
        .filter(({ href, offset }) => text.startsWith(href, offset) && href[0] !== '#')
        .map(({ href, offset }) => ({ href, ...lines.positionAt(offset) }))
      const publisher: Publisher = {
        locate: (asked) => this.#orRedirected(locate(asked), asked, file),
        idsOf: () => ({ runsScripts: true }),
      }
      return { file, links, publisher }
    })
  }

  /** Whether only its folder's name tells that other pages take a file in, and not which. */
  #isUnplacedPart(file: Entry): boolean {
    return isPart(file, this.project.folder) && !this.site.parts?.takersOf(file).length
  }

  /** A plugin is taken to be for the links that have a mark or other capitals, name a file as it lies, or leave the pages. */
  #mayBeRewritten(asked: Asked, file: Entry, { status }: Lookup): boolean {
    const { path, kind } = asked
    if (!isMarkdownLink(asked) || kind === 'image' || !this.site.rewritesLinks?.()) return false
    if (/^[@$~^!=]/.test(path) || (status === 'wrong-case' && !namesFile(path))) return true
    const lookup = lookUp(path[0] === '/' ? file.root : (file.parent as Entry), path)
    if (lookup.status !== 'missing') return lookup.status !== 'wrong-case' && path !== '/'
    const isPage = (other: Entry) => isMarkdown(other) && this.site.roleOf(other) === 'page'
    return path[0] !== '/' && ![...lookup.folder.children.values()].some(isPage)
  }

  /** The page that the host shows for an address that lacks its `.html`. */
  #withHtml(asked: Asked, file: Entry): Lookup | undefined {
    const [, bare, slash] = /^(.*[^./])(\/?)$/s.exec(asked.path) ?? []
    if (!bare || /\.(mdx?|html)$/.test(bare) || asked.href[0] === '{' || !this.#cleanUrls()) return undefined
    if (slash && this.#cleanUrls() !== 'with-slash') return undefined
    const lookup = this.site.locate({ ...asked, path: `${bare}.html` }, file)
    return isThere(lookup) ? lookup : undefined
  }

  #orRedirected(lookup: Lookup, asked: Asked, file: Entry): Lookup {
    if (isThere(lookup) || /\.mdx?$/.test(asked.path) || asked.kind === 'template') return lookup
    const sitemap = this.site.sitemap()
    const [from = asked.path[0] === '/' ? '/' : undefined] = sitemap.addressesOf(file)
    function at(address: string): Lookup {
      const target = sitemap.at(address)
      return isWritten(target) ? REDIRECTS_TO_WRITTEN : target
    }
    const last = from ? redirected(asked, from, this.#redirects(), at) : undefined
    // A host serves a page that is there, before it looks at its rules.
    return !last || (last.status === 'dead' && isWritten(lookup)) ? lookup : last
  }
}

/** Nothing if the project has no folder of pages. */
export async function openSite(
  generator: GeneratorName,
  folder: Entry,
  options: Project['options'],
): Promise<OpenSite | undefined> {
  const { loadSite, loadReading } = GENERATORS[generator]
  const project = new Project(folder, options)
  const site = await (await loadSite()).open(project)
  if (!site) return undefined
  const reading = (await loadReading()).reading(site.readingOptions ?? {})
  return new OpenSite(generator, project, site, reading, await allRedirectsIn([folder, ...folder.ancestors]))
}
