import { sep } from 'node:path'
import { disk } from './disk.js'
import { pathBetween } from './paths.js'
import type { EntryKind, Storage } from './storage.js'

/** The names that a Mac or Windows takes for the same file are the same once folded. */
export const foldName = (name: string): string => name.normalize().toLowerCase()

/**
 * A file or folder under a root. A folder is listed once, when it is first asked about, so a link costs no
 * system call and a name's case counts on every system.
 */
export class Entry {
  readonly root: Entry
  /** Why the folder could not be listed. */
  failure: unknown
  #children: Map<string, Entry> | undefined
  #byFoldedName: Map<string, Entry[]> | undefined
  #withAncestors: readonly Entry[] | undefined

  constructor(
    readonly path: string,
    readonly name = '',
    readonly parent?: Entry,
    readonly kind: EntryKind = 'folder',
    readonly isLink = false,
    readonly storage: Storage = parent?.storage ?? disk,
  ) {
    this.root = parent?.root ?? this
  }

  get children(): Map<string, Entry> {
    this.#children ??= this.kind === 'folder' ? this.#list() : new Map()
    return this.#children
  }

  /** The entry at a path with `/`, spelled exactly. */
  at(path: string): Entry | undefined {
    let entry: Entry | undefined = this
    for (const name of path.split('/')) {
      if (name !== '' && name !== '.') entry = name === '..' ? entry?.parent : entry?.children.get(name)
    }
    return entry
  }

  /** The children whose names differ from this one in case at most. */
  alike(name: string): Entry[] {
    if (!this.#byFoldedName) {
      this.#byFoldedName = new Map()
      for (const child of this.children.values()) {
        const folded = foldName(child.name)
        this.#byFoldedName.set(folded, [...(this.#byFoldedName.get(folded) ?? []), child])
      }
    }
    return this.#byFoldedName.get(foldName(name)) ?? []
  }

  /** The folders that hold this entry, from the nearest to the root. */
  get ancestors(): readonly Entry[] {
    const { parent } = this
    if (!parent) return []
    parent.#withAncestors ??= [parent, ...parent.ancestors]
    return parent.#withAncestors
  }

  /** Its path below one of its ancestors, with `/`. */
  pathFrom(folder: Entry): string {
    if (this === folder || !this.parent) return ''
    return this.parent === folder ? this.name : `${this.parent.pathFrom(folder)}/${this.name}`
  }

  #list(): Map<string, Entry> {
    const children = new Map<string, Entry>()
    try {
      const prefix = this.path.endsWith(sep) ? this.path : this.path + sep
      for (const { name, kind, isLink } of this.storage.list(this.path, this.root.path))
        children.set(name, new Entry(prefix + name, name, this, kind, isLink))
    } catch (error) {
      this.failure = error
    }
    return children
  }
}

export const rootAt = (path: string, storage: Storage): Entry =>
  new Entry(path, '', undefined, 'folder', false, storage)

/** What lies at an absolute path under a root. */
export const entryAt = (path: string, root: Entry): Entry | undefined => root.at(pathBetween(root.path, path))
