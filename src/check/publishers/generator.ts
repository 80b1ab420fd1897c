import { syntaxOf } from '../formats/page.js'
import { type Entry, foldName } from '../workspace/entry.js'
import { bestOf, type Lookup, lookUp, lookUpNames, stepsOf } from '../workspace/lookup.js'
import { withoutExtension } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'
import { walk } from '../workspace/walk.js'
import type { Generator } from './flavor.js'
import { type Mounted, mountOf, type Project } from './projects.js'
import { settingsNamed } from './settings.js'

const FRONT_MATTER = /^(---|\+\+\+)\s*?\n(.*?)\n\1/s

interface Table {
  pages: Map<string, Entry>
  /** The addresses by their folded spelling. */
  folded: Map<string, string[]>
  servedAt: Map<Entry, string>
  /** By the name that a source or its bundle has, without an extension. */
  named: Map<string, Entry>
}

/** A folder is served only if it has a page, and then the table has its address. */
const filesOnly = (lookup: Lookup): Lookup =>
  'entry' in lookup && lookup.entry.kind === 'folder'
    ? { status: 'missing', folder: lookup.entry, names: ['index.md'] }
    : lookup

/** Follows links among a generator's pages. A link names a source file, or the address that a page will have. */
export class Router {
  #table: Table | undefined

  constructor(
    readonly project: Project,
    readonly generator: Generator,
  ) {}

  find(path: string, source: Entry): Lookup {
    const asFile = this.#findFile(path, source)
    if (asFile.status === 'found') return asFile
    const { base = '/' } = this.project
    const addresses = base !== '/' && path.startsWith(base) ? [path, path.slice(base.length - 1)] : [path]
    return bestOf([asFile, ...addresses.flatMap((address) => this.#findAddress(address, source))])
  }

  /** As Hugo's `ref` does: by its path, or by its name alone. */
  findPage(path: string, source: Entry): Lookup {
    const asFile = this.#findFile(path, source)
    const named = this.table.named.get(foldName(path.replace(/\.md$/, '')))
    if (asFile.status === 'wrong-case') return { status: 'found', entry: asFile.entry }
    return asFile.status !== 'found' && named ? { status: 'found', entry: named } : asFile
  }

  #findFile(path: string, source: Entry): Lookup {
    const { projectAlias, searchesMount, keepsToMount, sourceEndings = [] } = this.generator
    const { folder: projectFolder } = this.project
    if (projectAlias && path.startsWith(projectAlias))
      return lookUp(projectFolder, path.slice(projectAlias.length))
    const mount = mountOf(source, this.project)?.folder ?? projectFolder
    const starts = path.startsWith('/') ? [mount] : [source.parent as Entry]
    if (searchesMount && !path.startsWith('.')) starts.push(path.startsWith('/') ? projectFolder : mount)
    const spellings = [path, ...sourceEndings.map((ending) => path.replace(/\/$/, '') + ending)]
    const lookups = starts.flatMap((start) => spellings.map((spelling) => filesOnly(lookUp(start, spelling))))
    const best = bestOf(lookups as [Lookup])
    const isUnpublished = keepsToMount && 'entry' in best && !best.entry.ancestors.includes(mount)
    return isUnpublished ? { status: 'above-root', names: [], pages: mount } : best
  }

  #findAddress(path: string, source: Entry): Lookup[] {
    const { pages, folded, servedAt } = this.table
    const from = servedAt.get(source) ?? `/${source.pathFrom(this.project.folder)}`
    const { names } = stepsOf(
      path.startsWith('/') ? path : from.replace(/[^/]*$/, '').replaceAll('%', '%25') + path,
    )
    const address = ['', ...names].join('/') + (/(^|\/)\.{0,2}$/.test(path) || names.length === 0 ? '/' : '')
    const page = pages.get(address)
    if (page) return [{ status: 'found', entry: page }]

    const lookups = this.project.assets.flatMap((folder) => [
      filesOnly(lookUpNames(folder, names)),
      filesOnly(lookUpNames(folder, [...names, 'index.html'])),
    ])
    // The files beside a page are served beside it.
    for (const { folder, prefixes } of this.project.mounts) {
      const prefix = prefixes.find((candidate) => address.startsWith(candidate))
      const beside = prefix && lookUpNames(folder, names.slice(prefix.split('/').length - 2))
      if (beside && 'entry' in beside && syntaxOf(beside.entry.name) !== 'markdown')
        lookups.push(filesOnly(beside))
    }
    const [spelling, ...others] = folded.get(foldName(address)) ?? []
    if (spelling) {
      const entry = pages.get(spelling) as Entry
      const right = spelling.split('/').filter(Boolean)
      lookups.push({ status: 'wrong-case', entry, names: right, isOnlyMatch: others.length === 0 })
    } else if (this.project.generated?.test(address))
      lookups.push({ status: 'unchecked', reason: 'The generator may make this page' })
    return lookups
  }

  /** Built when a link first names no file. */
  get table(): Table {
    if (!this.#table) {
      this.#table = { pages: new Map(), folded: new Map(), servedAt: new Map(), named: new Map() }
      const isPage = ({ name }: Entry) =>
        this.generator.pageExtensions?.test(name) ?? syntaxOf(name) === 'markdown'
      for (const mount of this.project.mounts)
        for (const file of walk(mount.folder).filter(isPage)) this.#add(file, mount, this.#table)
    }
    return this.#table
  }

  #add(file: Entry, mount: Mounted, { pages, folded, servedAt, named }: Table): void {
    let frontMatter: string | undefined
    const field = (name: string): string[] => {
      frontMatter ??= FRONT_MATTER.exec(readSettings(file.path).replaceAll('\r', ''))?.[2] ?? ''
      return settingsNamed(name, frontMatter.replace(/^[ \t]+\w+:.*/gm, ''))
    }
    const path = withoutExtension(file.pathFrom(mount.folder))
    named.set(foldName(/([^/]*?)(\/_?index)?$/.exec(path)?.[1] ?? ''), file)

    for (const route of this.generator.routes({ path, field }, this.project.config)) {
      for (const prefix of mount.prefixes) {
        const address = route.startsWith('/') ? route : prefix + route
        if (!servedAt.has(file)) servedAt.set(file, address)
        // The index of a mount answers to `/docs` as to `/docs/`.
        for (const spelling of route === '' ? [address, address.slice(0, -1)] : [address]) {
          if (pages.has(spelling)) continue
          pages.set(spelling, file)
          folded.set(foldName(spelling), [...(folded.get(foldName(spelling)) ?? []), spelling])
        }
      }
    }
  }
}
