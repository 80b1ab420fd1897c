import type { Entry } from '../workspace/entry.js'
import { isWithin } from '../workspace/paths.js'
import { GENERATORS, type GeneratorName } from './registry.js'
import type { OpenSite } from './site/open-site.js'

/** A project may stand in one of these, beside the pages that it publishes. */
const SIDE_FOLDERS = ['website', 'site', 'www']
const DOCS_FOLDERS = ['docs', 'doc', 'docs/source']

export interface Configuration {
  generator: GeneratorName
  folder: Entry
  /** Its path from the folder. Nothing for a generator that the user chose and that has none. */
  config: string | undefined
}

function configurationsAt(folder: Entry): Configuration[] {
  return (Object.keys(GENERATORS) as GeneratorName[]).flatMap((generator) => {
    const { configs, recognizes } = GENERATORS[generator]
    const config = configs.find((path) => {
      const file = path.includes('/') ? folder.at(path) : folder.children.get(path)
      return file && (recognizes?.(file, folder) ?? true)
    })
    return config ? { generator, folder, config } : []
  })
}

/** The generator whose configuration is in this folder. */
export const configuredAt = (folder: Entry): Configuration | undefined => configurationsAt(folder)[0]

export interface ProjectsOptions {
  /** The generator that the user chose. `null` if the user chose a host, and so no generator. */
  chosen: GeneratorName | null | undefined
  /** The paths of the folders that the user named. With a chosen generator, each needs no configuration. */
  given: Set<string>
  isBaseRemoved: boolean
}

/** Finds the generators that are configured around files, and opens each once. */
export class Projects {
  readonly opened: OpenSite[] = []
  readonly #own = new Map<Entry, Configuration[]>()
  readonly #around = new Map<Entry, Configuration[]>()
  readonly #sites = new Map<Configuration, OpenSite | undefined>()

  constructor(readonly options: ProjectsOptions) {}

  /** The configurations in a folder and above it, nearest first. */
  around(folder: Entry | undefined): Configuration[] {
    if (!folder || this.options.chosen === null) return []
    let found = this.#around.get(folder)
    if (!found) {
      const beside = SIDE_FOLDERS.flatMap((name) => folder.children.get(name) ?? [])
      const includers = DOCS_FOLDERS.flatMap((path) => folder.at(path) ?? []).flatMap((place) =>
        this.#in(place),
      )
      found = [
        ...new Set([
          ...[...beside, folder].flatMap((place) => this.#in(place)),
          ...this.around(folder.parent),
          ...includers.filter(({ generator }) => GENERATORS[generator].includesFromAbove),
        ]),
      ]
      const { chosen, given } = this.options
      if (
        chosen &&
        found.length === 0 &&
        (given.has(folder.path) || ![...given].some((path) => isWithin(path, folder.path)))
      )
        found.push({ generator: chosen, folder, config: undefined })
      this.#around.set(folder, found)
    }
    return found
  }

  async open(files: Entry[]): Promise<void> {
    for (const folder of new Set(files.map(({ parent }) => parent)))
      for (const configuration of this.around(folder)) {
        if (this.#sites.has(configuration)) continue
        const { openSite } = await import('./site/open-site.js')
        const { generator, folder: own, config } = configuration
        const site = await openSite(generator, own, { config, isBaseRemoved: this.options.isBaseRemoved })
        this.#sites.set(configuration, site)
        if (site) this.opened.push(site)
      }
  }

  /** The open sites around a file, nearest first. Then those that stand elsewhere and take it for a page or a template. */
  sitesAround(file: Entry): OpenSite[] {
    if (this.opened.length === 0) return []
    const near = this.around(file.parent).flatMap((configuration) => this.#sites.get(configuration) ?? [])
    if (near.length === this.opened.length || near.some(({ site }) => site.roleOf(file))) return near
    return [...near, ...this.opened.filter(({ site }) => ![undefined, 'shared'].includes(site.roleOf(file)))]
  }

  #in(folder: Entry): Configuration[] {
    const { chosen } = this.options
    const found =
      this.#own.get(folder) ??
      configurationsAt(folder).filter(({ generator }) => !chosen || generator === chosen)
    this.#own.set(folder, found)
    return found
  }
}
