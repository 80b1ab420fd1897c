import type { FlavorName } from '../types.js'
import type { Entry } from '../workspace/entry.js'
import { readSettings } from '../workspace/read.js'
import { FLAVOR_NAMES, FLAVORS } from './registry.js'

/** A project may stand in one of these, beside the pages that it publishes. */
const SIDE_FOLDERS = ['website', 'site']

export interface Mounted {
  folder: Entry
  prefixes: string[]
}

/** A folder whose Markdown one generator or host publishes. */
export interface Project {
  flavor: FlavorName
  folder: Entry
  config: string
  /** None for a host of repositories. */
  mounts: Mounted[]
  assets: Entry[]
  generated?: RegExp | undefined
  base?: string | undefined
}

const foldersIn = (folder: Entry | undefined): string[] =>
  [...(folder?.children.values() ?? [])].filter(({ kind }) => kind === 'folder').map(({ name }) => name)

function projectAt(folder: Entry, flavor: FlavorName, config: string): Project {
  const layout = FLAVORS[flavor].generator?.layout(config, (path) => foldersIn(folder.at(path)))
  if (!layout) return { flavor, folder, config, mounts: [], assets: [] }
  const mounts = layout.mounts.flatMap(({ folder: path, prefixes }) => {
    const found = folder.at(path)
    return found?.kind === 'folder' ? { folder: found, prefixes } : []
  })
  // Without the usual folder of pages, this is that folder.
  if (mounts.length === 0) mounts.push({ folder, prefixes: [...(layout.mounts[0]?.prefixes ?? []), '/'] })
  const assets = layout.assets.flatMap((path) => folder.at(path) ?? [])
  return { flavor, folder, config, mounts, assets, generated: layout.generated, base: layout.base }
}

/** The project whose configuration file is in this folder. */
export function configuredAt(folder: Entry, flavors = FLAVOR_NAMES): Project | undefined {
  for (const flavor of flavors) {
    const { configs, recognizes } = FLAVORS[flavor]
    for (const name of configs) {
      const file = folder.at(name)
      if (!file) continue
      const config = file.kind === 'file' ? readSettings(file.path) : ''
      if (recognizes?.(name, config, foldersIn(folder)) ?? true) return projectAt(folder, flavor, config)
    }
  }
  return undefined
}

/** The innermost mount that holds a file. */
export function mountOf(file: Entry, { mounts }: Project): Mounted | undefined {
  for (const folder of file.ancestors) {
    const mount = mounts.find((candidate) => candidate.folder === folder)
    if (mount) return mount
  }
  return undefined
}

/** Tells which project publishes a file. */
export class Projects {
  readonly #configured = new Map<Entry, Project[]>()
  readonly #unconfigured = new Map<Entry, Project>()
  readonly #byFolder = new Map<Entry, Project>()

  /** `given` are the folders that the user named. With a chosen flavor, each needs no configuration. */
  constructor(
    readonly chosen: FlavorName | undefined,
    readonly given: Set<string>,
  ) {}

  /** The nearest one that mounts the file. A README beside a generator's configuration is still GitHub's. */
  of(file: Entry): Project {
    const folder = file.parent ?? file
    let project = this.#byFolder.get(folder)
    if (!project) {
      const around = this.around(file)
      project =
        around.find((candidate) => candidate.mounts.length === 0 || mountOf(file, candidate)) ??
        (this.chosen && around[0]) ??
        this.#byDefault(file)
      this.#byFolder.set(folder, project)
    }
    return project
  }

  /** The projects that are configured in a file's folder and above it, nearest first. */
  around(file: Entry): Project[] {
    return file.ancestors.flatMap((folder) => {
      let projects = this.#configured.get(folder)
      if (!projects) {
        const flavors = this.chosen ? [this.chosen] : FLAVOR_NAMES
        const beside = SIDE_FOLDERS.flatMap((name) => folder.children.get(name) ?? [])
        projects = [...beside, folder].flatMap((place) =>
          flavors.flatMap((name) => configuredAt(place, [name]) ?? []),
        )
        this.#configured.set(folder, projects)
      }
      return projects
    })
  }

  #byDefault(file: Entry): Project {
    const folder = file.ancestors.find(({ path }) => this.given.has(path)) ?? file.root
    const project = this.#unconfigured.get(folder) ?? projectAt(folder, this.chosen ?? 'github', '')
    this.#unconfigured.set(folder, project)
    return project
  }
}
