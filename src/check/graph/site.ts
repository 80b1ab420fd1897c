import { type Job, type Page, type Syntax, syntaxOf } from '../formats/page.js'
import { readPages } from '../formats/read-page.js'
import { Router } from '../publishers/generator.js'
import type { Project, Projects } from '../publishers/projects.js'
import { FLAVORS } from '../publishers/registry.js'
import type { Entry } from '../workspace/entry.js'

/** What is known of the files beyond their names: who publishes each, and the anchors of those that were read. */
export class Site {
  readonly #pages = new Map<Entry, Page>()
  readonly #routers = new Map<Project, Router>()

  constructor(readonly projects: Projects) {}

  jobFor(file: Entry, syntax = syntaxOf(file.name) as Syntax): Job {
    const { flavor = 'github', config = '' } = syntax === 'markdown' ? this.projects.of(file) : {}
    return { path: file.path, syntax, flavor, config }
  }

  /** Its links are not kept. */
  remember(file: Entry, page: Page): void {
    this.#pages.set(file, { ...page, hrefs: '', places: NO_PLACES })
  }

  remembered(file: Entry): Page | undefined {
    return this.#pages.get(file)
  }

  /** A page that was not among those to check is read now. */
  async pageOf(file: Entry): Promise<Page> {
    if (!this.#pages.has(file)) this.remember(file, (await readPages([this.jobFor(file)]))[0] as Page)
    return this.#pages.get(file) as Page
  }

  /** Only a generator has one. */
  routerOf(file: Entry): Router | undefined {
    const project = this.projects.of(file)
    const { generator } = FLAVORS[project.flavor]
    if (generator && !this.#routers.has(project)) this.#routers.set(project, new Router(project, generator))
    return this.#routers.get(project)
  }
}

const NO_PLACES = new Uint32Array()
