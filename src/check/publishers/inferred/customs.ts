// How a site's authors spell their links, which tells what a link that leads nowhere among the files may mean.

import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { decodeSegment, type Lookup, lookUp } from '../../workspace/lookup.js'
import { isMarkdown, namesFile } from '../site/addresses.js'
import { nameOf, stepsOfPage } from './routes.js'
import { isAddress } from './signs.js'
import { isSlipOf } from './slips.js'

const SOURCE_ENDINGS = '.md .mdx /index.md /index.mdx /_index.md /README.md /page.mdx /page.md'.split(' ')
/** So many links that are spelled alike are a custom of the site, and no slips. */
const FEWEST_OF_A_CUSTOM = 3

const MANUAL = /^(docs?|documentation|content|guides?|pages|site|website|www)$/i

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
  /** Whether most relative addresses are the bare names of pages, as in a wiki. */
  namesPages: boolean
  /** Finds the page that is alone in having a name. */
  pageNamed(name: string): Entry | undefined
}

const isInManual = ({ ancestors }: Entry): boolean => ancestors.some(({ name }) => MANUAL.test(name))

export const namesSource = (path: string): boolean => /\.\w+$/.test(path)

/** The source that an address names from a folder. `below` is a further step, from which `..` may climb. */
export function sourceFrom(folder: Entry, path: string, below = ''): Lookup | undefined {
  const start = below + path.replace(/\/$|\.(html?|mdx?)$/, '')
  // A page may be named after a file, as `root.tsx.md` is.
  const endings = namesFile(path) ? ['', '.md', '.mdx'] : [...SOURCE_ENDINGS, '']
  return endings
    .map((ending) => lookUp(folder, start + ending))
    .find((lookup) => lookup.status === 'found' && lookup.entry.kind === 'file')
}

/** A page is served as a file or as a folder, so a relative address may start a step below or above its source. */
function startsOf({ name }: Entry): string[] {
  return ['', `${name}/`, ...(stepsOfPage(name).length === 0 ? ['../'] : [])]
}

/** The source that a relative address names. */
export const findSource = (path: string, from: Entry): Lookup | undefined =>
  startsOf(from)
    .map((start) => sourceFrom(from.parent as Entry, path, start))
    .find(Boolean)

/** Whether a path that reaches nothing is nearly the name of something in the folder that it leads to. */
export const isSlipIn = (lookup: Lookup): boolean =>
  lookup.status === 'missing' &&
  lookup.names.length === 1 &&
  isSlipOf(nameOf(lookup.names[0] as string), Array.from(lookup.folder.children.keys(), nameOf))

/** Where a relative address gets lost, if it is a slip from one of its starts. */
export const findSlip = (path: string, from: Entry): Lookup | undefined =>
  startsOf(from)
    .map((start) => lookUp(from.parent as Entry, start + path))
    .find(isSlipIn)

/** The pages that are alone in having their name. */
function byName(files: Entry[]): (name: string) => Entry | undefined {
  const pages = groupBy(files.filter(isMarkdown), (file) => stepsOfPage(file.name).join('').toLowerCase())
  return (name) => {
    const [only, other] = pages.get(decodeSegment(name).replace(/^\.\//, '').toLowerCase()) ?? []
    return other ? undefined : only
  }
}

/** `files` are those of the same folder. */
export function customsOf(links: Linked[], files: Entry[]): Customs {
  const absolute = links.filter(({ path }) => path[0] === '/')
  const toPages = links.filter(({ path }) => path[0] !== '/' && !namesFile(path))
  const strays = toPages.filter(({ path, isFile }) => !isFile && isAddress(path))
  const sound = strays.filter(({ path, file }) => findSource(path, file))
  const pageNamed = byName(files)
  const named = strays.filter(({ path }) => pageNamed(path))
  const explained = new Set([...sound, ...named])
  const names = files.filter(isMarkdown).map(({ name }) => nameOf(name))
  const slips = strays.filter((link) => !explained.has(link) && isSlipOf(nameOf(link.path), names)).length
  const toBuilt = strays.filter(({ path }) => path.endsWith('.html'))
  const addresses = new Set(
    absolute.filter(({ path, isFile }) => !isFile && !namesSource(path)).map(({ path }) => path),
  )
  const toFiles = absolute.filter(({ isFile }) => isFile)
  const isCustom = (count: number, all: number) => count >= FEWEST_OF_A_CUSTOM && count * 2 > all
  return {
    namesFiles: toFiles.length * 2 > absolute.length && toFiles.some(({ path }) => namesSource(path)),
    namesAddresses:
      isCustom(addresses.size, addresses.size + toFiles.length) ||
      isCustom(Math.max(sound.length, named.length, toBuilt.length), toPages.length - slips) ||
      (addresses.size > 0 && toFiles.length === 0 && links.every(({ file }) => isInManual(file))),
    isRelativeSound: sound.length * 2 > strays.length - slips,
    namesPages: named.length > sound.length && isCustom(named.length, strays.length - slips),
    pageNamed,
  }
}
