// What the folder of each generator gives: `open(project): Promise<Site | undefined>`.
import type { Entry } from '../../workspace/entry.js'
import type { Lookup } from '../../workspace/lookup.js'
import type { Asked } from '../publisher.js'
import type { Scanned } from '../scanned.js'
import type { Setting } from '../settings/setting.js'
import type { Sitemap } from './sitemap.js'

/**
 * What a file is to a generator. A `page` may also be a part of pages. A `shared` file is built, but is written to be
 * read in the repository too. A `template` is not checked.
 */
export type Role = 'page' | 'shared' | 'template'

/** Something that a page takes in, or by which it gets ids that its own text does not show. */
export type Addition =
  /** With `isOwn`, here and below, it does not hold for a page that includes this one. */
  | { markdown: Entry; isOwn?: boolean }
  | { ids: string[] }
  /** Without `affects`, any id may come from it. With `isOfRule`, headings may get other ids than we give them. */
  | { reason: string; affects?: ((id: string) => boolean) | undefined; isOwn?: boolean; isOfRule?: boolean }

/** A page before or after a move: its address, and the absolute path of its source. */
export interface Move {
  address: string
  path: string
}

/** Entries of a configuration that lead to pages. */
export interface Menu {
  entries: Setting[]
  locate(asked: Asked): Lookup
}

/** One project, as its generator would build it. */
export interface Site {
  /** The settings that its `Reading` is made from. They go to workers as JSON. */
  readingOptions?: object
  /** Where its top is published, if its configuration says so. It ends with `/`. */
  url: string | undefined
  /** Nothing for a file that the generator has no use for. */
  roleOf(file: Entry): Role | undefined
  /** It is made when first asked for, since it reads the front matter of every page. */
  sitemap(): Sitemap
  /** For a link whose path is not empty. */
  locate(asked: Asked, from: Entry): Lookup
  /** For a link that is only a fragment, if it may lead to another page. */
  locateFragment?(asked: Asked, from: Entry): Lookup | undefined
  addressIn?(href: string, from: Entry): string | undefined
  idFor?(fragment: string): string
  /** It is asked only when a fragment is not among a page's own ids. */
  additionsTo(page: Scanned, file: Entry): Addition[]
  /** Why `[text][label]` may be a link although the page defines no such label. */
  whyUndefined?(label: string): string | undefined
  /** Whether a plugin may give a link another target than the generator would. */
  rewritesLinks?(): boolean
  /** Which pages take in which files, if that can be read from them. */
  parts?: { takersOf(part: Entry): Entry[] }
  menus?: Menu[]
  /** How to keep an old address alive. */
  redirectFor(old: Move, now: Move): string
}
