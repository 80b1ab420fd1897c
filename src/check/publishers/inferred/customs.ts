// How a site's authors spell their links, which tells what a link that leads nowhere among the files may mean.

import { frontMatterOf } from '../../../documents/formats/markdown/front-matter.js'
import { once } from '../../../documents/once.js'
import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { decodeSegment } from '../../workspace/lookup.js'
import { mayHaveFrontMatter, readSettings } from '../../workspace/read.js'
import { isMarkdown, namesFile } from '../site/addresses.js'
import { BEYOND_CHANCE } from './routes.js'
import { isAddress, isInManual } from './signs.js'
import { findSource, PagesByName } from './sources.js'

/** So many links that are spelled alike are a custom of the site, and no slips. */
const FEWEST_OF_A_CUSTOM = 3

const PICTURE = /\.(png|jpe?g|gif|svg|webp|avif|mp4)$/i

/** A path that a page links to. */
export interface Linked {
  file: Entry
  path: string
  /** Whether it leads to something in the repository. */
  isFile: boolean
}

/** How the links in one top folder of a scope are spelled. */
export interface Customs {
  /** Whether most that start with `/` are paths in the repository. */
  namesFiles: boolean
  /** Whether most that start with `/`, or most of the others, are not. */
  namesAddresses: boolean
  /** Whether most relative addresses lead to a source. */
  isRelativeSound: boolean
  /** Whether many relative addresses lead to a page only by its name, as in a wiki. */
  namesPages: boolean
  pages: PagesByName
  /** Finds a picture by its bare name, if nearly all are linked so and lie in another folder. */
  pictureNamed(name: string): Entry | undefined
  /** Whether most of its Markdown has front matter. */
  hasFrontMatter(): boolean
}

export const hasFrontMatter = (file: Entry): boolean =>
  mayHaveFrontMatter(file) && frontMatterOf(readSettings(file)) !== undefined

export const namesSource = (path: string): boolean => /\.\w+$/.test(path)

/** Finds a picture among these files by its name. */
export function picturesAmong(files: Entry[]): Customs['pictureNamed'] {
  const byName = once(() => groupBy(files, ({ name }) => name))
  return (name) => (PICTURE.test(name) ? byName().get(decodeSegment(name))?.[0] : undefined)
}

/** `files` are those of the same folder. */
export function customsOf(links: Linked[], files: Entry[], pictureNamed: Customs['pictureNamed']): Customs {
  const absolute = links.filter(({ path }) => path[0] === '/')
  const toPages = links.filter(({ path }) => path[0] !== '/' && !namesFile(path))
  const strays = toPages.filter(({ path, isFile }) => !isFile && isAddress(path))
  const sound = strays.filter(({ path, file }) => findSource(path, file))
  const pages = new PagesByName(files)
  const isSound = new Set(sound)
  const named = strays.filter(({ path }) => pages.find(path))
  const onlyNamed = named.filter((link) => !isSound.has(link)).length
  const slips = strays.filter(
    (link) => !isSound.has(link) && !pages.find(link.path) && pages.isSlip(link.path),
  ).length
  const toBuilt = strays.filter(({ path }) => path.endsWith('.html'))
  const addresses = new Set(
    absolute.filter(({ path, isFile }) => !isFile && !namesSource(path)).map(({ path }) => path),
  )
  const toFiles = absolute.filter(({ isFile }) => isFile)
  const pictures = links.filter(({ path }) => path[0] !== '/' && PICTURE.test(path))
  const elsewhere = pictures.filter(({ path, isFile }) => !isFile && pictureNamed(path)).length
  const namesPictures =
    links.some(({ file }) => isInManual(file)) &&
    elsewhere >= FEWEST_OF_A_CUSTOM &&
    elsewhere > 4 * pictures.filter(({ isFile }) => isFile).length
  const markdown = files.filter(isMarkdown)
  const isCustom = (count: number, all: number) => count >= FEWEST_OF_A_CUSTOM && count * 2 > all
  return {
    namesFiles: toFiles.length * 2 > absolute.length && toFiles.some(({ path }) => namesSource(path)),
    namesAddresses:
      isCustom(addresses.size, addresses.size + toFiles.length) ||
      isCustom(Math.max(sound.length, named.length, toBuilt.length), toPages.length - slips) ||
      (addresses.size > 0 && toFiles.length === 0 && links.every(({ file }) => isInManual(file))),
    isRelativeSound: sound.length * 2 > strays.length - slips,
    namesPages:
      (named.length > sound.length && isCustom(named.length, strays.length - slips)) ||
      (onlyNamed >= BEYOND_CHANCE && onlyNamed * 5 > strays.length),
    pages,
    pictureNamed: (name) => (namesPictures ? pictureNamed(name) : undefined),
    hasFrontMatter: once(() => isCustom(markdown.filter(hasFrontMatter).length, markdown.length)),
  }
}
