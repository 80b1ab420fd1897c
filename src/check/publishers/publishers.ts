import type { Heading } from '../../documents/formats/markdown/outline.js'
import { type Job, type Page, type Syntax, syntaxOf, unpack } from '../formats/page.js'
import type { FlavorName, Notice } from '../types.js'
import type { Entry } from '../workspace/entry.js'
import { bestOf, isThere, type Lookup } from '../workspace/lookup.js'
import { isWithin, pathBetween } from '../workspace/paths.js'
import type { SourceFile } from '../workspace/sources.js'
import type { HeadingId } from './headings.js'
import { hostedFiles, sharedPages } from './hosted-markdown.js'
import type { InferredSite } from './inferred/inferred-site.js'
import type { InferredRoute } from './inferred/route.js'
import { hasStrayAddress, type SiteFolder, scopeFinder, strayFragmentFinder } from './inferred/signs.js'
import { Projects } from './projects.js'
import type { Asked, Host, Navigation, Publisher } from './publisher.js'
import { type MarkdownReading, scan } from './reading.js'
import { GENERATORS, HOSTS, isHost } from './registry.js'
import { servedFiles } from './served-files.js'
import type { OpenSite } from './site/open-site.js'

export interface PublishersOptions {
  flavor: FlavorName | undefined
  /** The paths of the folders that the user named. */
  given: Set<string>
  /** From the start of an address to the absolute path of a folder. */
  routes: Record<string, string> | undefined
  /** The site's address, which ends with `/`. */
  url: URL | undefined
  cleanUrls: boolean | undefined
  /** The commit that a change is held against. */
  since: string | undefined
}

/** Who has a Markdown file. */
interface Owner {
  flavor: FlavorName
  site?: OpenSite
  reading: MarkdownReading
  publisher: Publisher
}

/** Tells who publishes each file. It is all that the rest of the checker knows of generators and hosts. */
export class Publishers {
  readonly #projects: Projects
  readonly #server: Publisher
  readonly #hosts = new Map<Host, Owner>()
  readonly #owners = new Map<Entry, Owner>()
  readonly #scopeOf = scopeFinder()
  readonly #inferred = new Map<SiteFolder, InferredSite>()

  constructor(readonly options: PublishersOptions) {
    const { flavor, given, url, cleanUrls } = options
    const isAtTop = (url?.pathname ?? '/') === '/'
    const projects = new Projects({
      chosen: flavor && (isHost(flavor) ? null : flavor),
      given,
      isBaseRemoved: !isAtTop,
    })
    this.#projects = projects
    this.#server = servedFiles(projects, {
      isAtTop,
      hasCleanUrls: (page) =>
        cleanUrls ?? projects.around(page.parent).some(({ generator }) => GENERATORS[generator].hasCleanUrls),
    })
  }

  /** Loads the generators that are configured around these files. It comes before any question about them. */
  open(files: Entry[]): Promise<void> {
    return this.#projects.open(files)
  }

  /** Who resolves a file's links and gives it its ids. */
  of(file: Entry): Publisher {
    return syntaxOf(file.name) === 'markdown' ? this.#ownerOf(file).publisher : this.#server
  }

  /** The generator's site that has a Markdown file. */
  siteOf(file: Entry): OpenSite | undefined {
    return syntaxOf(file.name) === 'markdown' ? this.#ownerOf(file).site : undefined
  }

  /** Whether a Markdown file is likely to be a page of a site whose generator is not known. */
  isInferredPage(file: Entry): boolean {
    return this.#inferredFor(file)?.holds(file) ?? false
  }

  /** Whether a generator that is not known is configured around a file. */
  isUnderGenerator(file: Entry): boolean {
    return this.#scopeOf(file.parent as Entry).sign !== undefined
  }

  /** Whether an address is one of a site in whose project the file's own stands, and into which that may be built. */
  isInOuterSite(asked: Asked, file: Entry): boolean {
    const own = this.siteOf(file)?.project.folder
    const outer = this.#projects
      .sitesAround(file)
      .filter(({ project }) => own?.ancestors.includes(project.folder))
    return asked.path[0] === '/' && outer.some((site) => isThere(site.follow(asked, file)))
  }

  /** How a file is to be read. */
  jobFor(file: Entry, syntax = syntaxOf(file.name) as Syntax): Job {
    const { flavor = 'github', site } = syntax === 'markdown' ? this.#ownerOf(file) : {}
    return {
      path: file.path,
      syntax,
      flavor,
      config: site ? JSON.stringify(site.site.readingOptions ?? {}) : '',
    }
  }

  /** The headings that a Markdown file would have with this text, each with the id that its publisher gives it. */
  headingsOf(text: string, file: Entry): (Heading & HeadingId)[] {
    const reading = this.#inferredFor(file)?.readingOf(file) ?? this.#ownerOf(file).reading
    const { headings } = scan(text, file.name, reading).outline
    return reading.headingIds(headings).map((id, index) => ({ ...(headings[index] as Heading), ...id }))
  }

  /** Whether a file is a part of a generator, as a template is, and no page. Its links are not checked. */
  isTemplate(file: Entry): boolean {
    return this.#projects.sitesAround(file).some(({ site }) => site.roleOf(file) === 'template')
  }

  /** Called once, when every Markdown file to check has been read, and before any link of theirs is located. */
  async study(pages: Map<SourceFile, Page>): Promise<void> {
    const { flavor, routes, since } = this.options
    const byFile = new Map([...pages].map(([{ file }, page]) => [file, page]))
    const hasStrayFragment = strayFragmentFinder(byFile)
    let lostSteps: (() => Set<string>) | undefined
    for (const [source, page] of pages) {
      const { file } = source
      const scope = this.#scopeOf(file.parent as Entry)
      if (this.#inferred.has(scope) || this.#ownerOf(file).site) continue
      // Whoever names a host says that the files are read there.
      const seemsSite =
        !flavor &&
        (scope.sign ||
          file.name.endsWith('.mdx') ||
          hasStrayAddress(source, page) ||
          hasStrayFragment(source))
      if (!routes && !seemsSite) continue
      const { openInferred } = await import('./inferred/inferred-site.js')
      if (since) lostSteps ??= (await import('./inferred/lost-steps.js')).stepsLostSince(since, file.root)
      const site = await openInferred(scope, {
        lostSteps,
        routes: this.#givenRoutes(file.root),
        hrefsOf: (other) => (byFile.has(other) ? unpack(byFile.get(other)?.hrefs ?? '') : undefined),
        holds: (other) =>
          this.#scopeOf(other.parent as Entry) === scope &&
          !this.#projects.sitesAround(other).some(({ site }) => site.roleOf(other)),
      })
      this.#inferred.set(scope, site)
    }
  }

  /** The links in the configurations of the projects that were met. */
  navigation(): Navigation[] {
    // A project is met under two roots if its HTML starts at the folder that was named. The wider one knows more.
    const rootOf = ({ project }: OpenSite) => project.folder.root.path
    const sites = this.#projects.opened.toSorted((a, b) => rootOf(b).length - rootOf(a).length)
    const byPlace = new Map(sites.map((site) => [`${site.generator} ${site.project.folder.path}`, site]))
    return [...byPlace.values()].flatMap((site) => site.navigation())
  }

  /** What was assumed or could not be known. It is asked for last. */
  notices(): Notice[] {
    const used = new Set([...this.#owners.values()].flatMap(({ site }) => site ?? []))
    return [
      ...[...used].flatMap(({ notices }) => notices),
      ...[...this.#inferred.values()].flatMap((site) => site.notices()),
    ]
  }

  #givenRoutes(root: Entry): InferredRoute[] {
    return Object.entries(this.options.routes ?? {}).flatMap(([prefix, path]) => {
      const folder = isWithin(path, root.path) ? root.at(pathBetween(root.path, path)) : undefined
      return folder ? { prefix, folder, hasPages: true, isGiven: true } : []
    })
  }

  #inSites(asked: Asked, from: Entry): Lookup | undefined {
    const lookups = [
      ...this.#projects.opened.map((site) => site.follow(asked, from)),
      ...[...this.#inferred.values()].flatMap((site) => site.follow(asked, from) ?? []),
    ]
    return lookups.length > 0 ? bestOf(lookups as [Lookup]) : undefined
  }

  #inferredFor(file: Entry): InferredSite | undefined {
    return this.#inferred.size > 0 && !this.#ownerOf(file).site
      ? this.#inferred.get(this.#scopeOf(file.parent as Entry))
      : undefined
  }

  #ownerOf(file: Entry): Owner {
    const known = this.#owners.get(file)
    if (known) return known
    const sites = this.#projects.sitesAround(file)
    // A README beside a generator's configuration is still the host's, unless the user chose the generator.
    const site = sites.find((candidate) => candidate.site.roleOf(file)) ?? (this.options.flavor && sites[0])
    let owner = this.#hostOf(file)
    if (site) {
      const publisher =
        site.site.roleOf(file) === 'page' ? site : sharedPages(site, owner.publisher, owner.reading)
      owner = { flavor: site.generator, site, reading: site.reading, publisher }
    }
    // A generator around the file may not be open yet.
    if (sites.length > 0 || this.#projects.around(file.parent).length === 0) this.#owners.set(file, owner)
    return owner
  }

  #hostOf(file: Entry): Owner {
    const { flavor } = this.options
    const isOnGitlab = flavor ? flavor === 'gitlab' : isUnderGitlab(file.parent)
    const host = isOnGitlab ? HOSTS.gitlab : HOSTS.github
    let owner = this.#hosts.get(host)
    if (!owner) {
      const publisher = hostedFiles(host, {
        inferredFor: (page) => this.#inferredFor(page),
        inSites: (asked, page) => this.#inSites(asked, page),
        isBuilt: (page) => this.#projects.around(page.parent).length > 0,
        readingOf: (page) => this.#projects.sitesAround(page).find(({ site }) => site.roleOf(page))?.reading,
      })
      owner = { flavor: host.name, reading: host.reading, publisher }
      this.#hosts.set(host, owner)
    }
    return owner
  }
}

/** A repository on GitHub may have a mirror that runs its tests on GitLab. */
function isUnderGitlab(folder: Entry | undefined): boolean {
  if (!folder?.children.has('.gitlab-ci.yml')) return folder !== undefined && isUnderGitlab(folder.parent)
  return folder.children.has('.gitlab') || !folder.children.has('.github')
}
