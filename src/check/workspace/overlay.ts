// The files as they were at a commit, or as they will be after a plan: the disk, with a few differences in memory.
import { readlinkSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { disk } from './disk.js'
import { pathBetween } from './paths.js'
import type { Listed, Storage } from './storage.js'

/** As many as Linux follows. */
const MAX_LINKS = 40

/** A file or folder at another place. Paths are absolute. */
export interface Rename {
  from: string
  to: string
}

/** A file that differs from the disk's. It is read only when it is needed. */
export interface Substitute {
  read(): Buffer
  /** Then `read` gives the path that it leads to. */
  isLink?: boolean
}

export interface Differences {
  rename?: Rename | undefined
  /** By their paths after the rename. `undefined` takes a file away. */
  files?: Map<string, Substitute | undefined>
}

export const isAtOrBelow = (path: string, folder: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep)

/** Where a path is after a rename. */
export const renamed = (path: string, rename: Rename | undefined): string =>
  rename && isAtOrBelow(path, rename.from) ? rename.to + path.slice(rename.from.length) : path

export const reversed = ({ from, to }: Rename): Rename => ({ from: to, to: from })

export class Overlay implements Storage {
  /** The symbolic links met so far that lead somewhere on the disk, and nowhere here. */
  readonly brokenLinks = new Set<string>()
  readonly #rename: Rename | undefined
  readonly #files: Map<string, Substitute | undefined>
  /** For each folder, the names that are set or taken away in it. */
  readonly #changed = new Map<string, Map<string, Listed | undefined>>()
  /** The folders that lose something, however deep. As in git, one that is left empty is gone. */
  readonly #thinned = new Set<string>()
  readonly #listings = new Map<string, Map<string, Listed>>()
  /** The true path of each file that is reached through a symbolic link. */
  readonly #behindLinks = new Map<string, string>()

  constructor({ rename, files = new Map() }: Differences) {
    this.#rename = rename
    this.#files = files
    if (rename) this.#takeAway(rename.from)
    for (const [path, file] of files) if (!file) this.#takeAway(path)
    if (rename) {
      const folder = dirname(rename.from)
      const moved = disk.list(folder, folder).find(({ name }) => name === basename(rename.from)) as Listed
      this.#add(rename.to, moved)
    }
    for (const [path, file] of files)
      if (file) this.#add(path, { kind: 'file', isLink: file.isLink ?? false })
  }

  list(folder: string, root: string): Listed[] {
    const real = this.#behindLinks.get(folder) ?? folder
    return [...this.#listing(real, root).values()].map((item) => {
      if (real !== folder) this.#behindLinks.set(join(folder, item.name), join(real, item.name))
      if (!item.isLink) return item
      const target = this.#follow(join(real, item.name), root)
      // Outside the root nothing differs from the disk.
      if (target && !isAtOrBelow(target, root)) return item
      const kind = target === root ? 'folder' : target && this.#itemAt(target, root)?.kind
      if (target && kind) this.#behindLinks.set(join(folder, item.name), target)
      else if (item.kind !== 'special') this.brokenLinks.add(join(real, item.name))
      return { ...item, kind: kind || 'special' }
    })
  }

  contentOf(file: string): Uint8Array | string {
    const path = this.#behindLinks.get(file) ?? file
    return this.#files.get(path)?.read() ?? this.#onDisk(path)
  }

  ignoredIn(repository: string): Set<string> | undefined {
    const ignored = disk.ignoredIn(repository)
    if (!ignored || !this.#rename) return ignored
    const moved = (path: string): string =>
      pathBetween(repository, renamed(resolve(repository, path), this.#rename)) +
      (path.endsWith('/') ? '/' : '')
    return new Set([...ignored].map(moved))
  }

  #onDisk(path: string): string {
    return renamed(path, this.#rename && reversed(this.#rename))
  }

  #set(path: string, item: Listed | undefined): void {
    const names = this.#changed.get(dirname(path)) ?? new Map<string, Listed | undefined>()
    this.#changed.set(dirname(path), names.set(basename(path), item))
  }

  #add(path: string, item: Omit<Listed, 'name'>): void {
    this.#set(path, { ...item, name: basename(path) })
    const folder = dirname(path)
    const isKnown = dirname(folder) === folder || this.#changed.get(dirname(folder))?.get(basename(folder))
    if (!isKnown) this.#add(folder, { kind: 'folder', isLink: false })
  }

  #takeAway(path: string): void {
    this.#set(path, undefined)
    for (let folder = dirname(path); !this.#thinned.has(folder); folder = dirname(folder))
      this.#thinned.add(folder)
  }

  /** A folder's items, with its symbolic links not yet followed. */
  #listing(folder: string, root: string): Map<string, Listed> {
    let items = this.#listings.get(folder)
    if (items) return items
    const changed = this.#changed.get(folder)
    items = new Map()
    try {
      for (const item of disk.list(this.#onDisk(folder), root)) items.set(item.name, item)
    } catch (error) {
      if (!changed) throw error
    }
    for (const [name, item] of changed ?? []) {
      if (item) items.set(name, item)
      else items.delete(name)
    }
    for (const name of this.#thinned.has(folder) ? items.keys() : []) {
      const path = join(folder, name)
      const mayBeEmpty = this.#thinned.has(path) && items.get(name)?.kind === 'folder'
      if (mayBeEmpty && this.#listing(path, root).size === 0) items.delete(name)
    }
    this.#listings.set(folder, items)
    return items
  }

  #itemAt(path: string, root: string): Listed | undefined {
    const folder = dirname(path)
    const isThere = folder === root || this.#itemAt(folder, root)?.kind === 'folder'
    return isThere ? this.#listing(folder, root).get(basename(path)) : undefined
  }

  /** A path without symbolic links, or nothing if they lead in a circle. */
  #follow(path: string, root: string, links = 0): string | undefined {
    if (path === root || !isAtOrBelow(path, root)) return path
    const folder = links < MAX_LINKS ? this.#follow(dirname(path), root, links) : undefined
    const real = folder && join(folder, basename(path))
    if (!real || !isAtOrBelow(folder, root) || !this.#itemAt(real, root)?.isLink) return real
    const target = this.#files.get(real)?.read().toString() ?? readlinkSync(this.#onDisk(real))
    return this.#follow(resolve(folder, target), root, links + 1)
  }
}

/** The disk after a rename, and with new content for some files. */
export const planned = (
  rename: Rename | undefined,
  contents: Iterable<readonly [string, Buffer]> = [],
): Overlay =>
  new Overlay({
    rename,
    files: new Map(Array.from(contents, ([path, bytes]) => [path, { read: () => bytes }])),
  })
