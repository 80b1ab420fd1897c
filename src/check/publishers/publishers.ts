import { type Job, markupOf, type Page, type Syntax, syntaxOf } from '../formats/page.js'
import type { FlavorName, Notice } from '../types.js'
import type { Entry } from '../workspace/entry.js'
import { type Lookup, lookUp } from '../workspace/lookup.js'
import type { Source } from '../workspace/sources.js'
import { Router } from './generator.js'
import { type Project, Projects } from './projects.js'
import type { Navigation, Publisher } from './publisher.js'
import { FLAVORS } from './registry.js'
import { isRepositoryPage, readmeOf, viewFor } from './repository.js'
import { served } from './web-server.js'

export interface PublishersOptions {
  flavor: FlavorName | undefined
  /** The paths of the folders that the user named. */
  given: Set<string>
  /** From the start of an address to the absolute path of a folder. */
  routes: Record<string, string> | undefined
  /** The site's address, which ends with `/`. */
  url: URL | undefined
  cleanUrls: boolean | undefined
}

function findFile(path: string, { file, top }: Source): Lookup {
  if (path === '') return { status: 'found', entry: file }
  const lookup = lookUp(path.startsWith('/') ? top : (file.parent as Entry), path)
  if (lookup.status === 'found' && lookup.entry.kind === 'file' && path.endsWith('/'))
    return { status: 'missing', folder: lookup.entry.parent as Entry, names: [`${lookup.entry.name}/`] }
  return lookup
}

/** Tells who publishes each file. It is all that the rest of the checker knows of generators and hosts. */
export class Publishers {
  readonly #projects: Projects
  readonly #byProject = new Map<Project, Publisher>()
  readonly #server: Publisher

  constructor({ flavor, given, url, cleanUrls }: PublishersOptions) {
    this.#projects = new Projects(flavor, given)
    const server = {
      isAtTop: (url?.pathname ?? '/') === '/',
      hasCleanUrls: (page: Entry) =>
        cleanUrls ?? this.#projects.around(page).some(({ flavor }) => FLAVORS[flavor].hasCleanUrls),
    }
    this.#server = {
      locate({ path }, from) {
        const lookup = findFile(path, from)
        const isServed = markupOf(from.syntax) !== undefined
        const answer = isServed && path !== '' ? served(lookup, path, from, server) : lookup
        return isServed && answer.status === 'above-root' ? { status: 'external' } : answer
      },
      idsOf: () => ({ runsScripts: true }),
    }
  }

  /** Loads the projects that these files lie in. Nothing else is asked about a file before this. */
  async open(_files: Entry[]): Promise<void> {}

  /** Who resolves a file's links and gives it its ids. */
  of(file: Entry): Publisher {
    if (syntaxOf(file.name) !== 'markdown') return this.#server
    const project = this.#projects.of(file)
    if (!this.#byProject.has(project)) this.#byProject.set(project, publisherOf(project))
    return this.#byProject.get(project) as Publisher
  }

  /** How a file is to be read. */
  jobFor(file: Entry, syntax = syntaxOf(file.name) as Syntax): Job {
    const { flavor = 'github', config = '' } = syntax === 'markdown' ? this.#projects.of(file) : {}
    return { path: file.path, syntax, flavor, config }
  }

  /** Whether a file is a part of a generator, as a template is, and no page. Its links are not checked. */
  isTemplate(_file: Entry): boolean {
    return false
  }

  /**
   * Called once, when every Markdown file to check has been read, and before any link of theirs is located. `read`
   * gives the page of any other file.
   */
  async study(_pages: Map<Source, Page>, _read: (file: Entry) => Promise<Page>): Promise<void> {}

  /** The links in the configurations of the projects that were met. */
  navigation(): Navigation[] {
    return []
  }

  /** What was assumed or could not be known. It is asked for last. */
  notices(): Notice[] {
    return []
  }
}

function publisherOf(project: Project): Publisher {
  const { generator, shortcode, idFor } = FLAVORS[project.flavor]
  const router = generator && new Router(project, generator)
  return {
    addressIn: (href) => shortcode?.addressOf(href),
    idsOf: (_, page) => ({
      idFor,
      runsScripts: router !== undefined,
      whyUnknown: () => (page.hasIncludes ? 'The page includes other files' : undefined),
    }),
    locate({ href, path, query, fragment }, from) {
      if (path === '' && router) return { status: 'found', entry: from.file }
      if (router) {
        const lookup = shortcode?.addressOf(href)
          ? router.findPage(path, from.file)
          : router.find(path, from.file)
        return lookup.status === 'missing' && path.startsWith('/')
          ? { ...lookup, message: `The site has no page or file at ${path}` }
          : lookup
      }
      const lookup = findFile(path, from)
      if (lookup.status === 'above-root' && isRepositoryPage(lookup.names)) return { status: 'external' }
      if (lookup.status !== 'found' || fragment === '') return lookup
      const { entry } = lookup
      const readme = entry.kind === 'folder' ? readmeOf(entry) : undefined
      // GitHub gives this id to the README that it shows below a folder.
      if (fragment === 'readme' && (readme || entry === readmeOf(entry.parent ?? entry)))
        return { ...lookup, fragment: '' }
      return readme ? { ...lookup, shown: readme } : { ...lookup, view: viewFor(query) }
    },
  }
}
