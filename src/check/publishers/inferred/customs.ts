// How a site's authors spell their links, which tells what a link that leads nowhere among the files may mean.

import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { decodeSegment, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { isMarkdown, namesFile } from '../site/addresses.js'
import { stepsOfPage } from './routes.js'
import { isAddress } from './signs.js'

const SOURCE_ENDINGS = '.md .mdx /index.md /index.mdx /_index.md /README.md /page.mdx /page.md'.split(' ')
/** So many links that are spelled alike are a custom of the site, and no slips. */
const FEWEST_OF_A_CUSTOM = 3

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
  /** Finds a page by its bare name, if most relative addresses are such names, as in a wiki. */
  pageNamed: ((name: string) => Entry | undefined) | undefined
}

export const namesSource = (path: string): boolean => /\.\w+$/.test(path)

/** A relative address starts at the source's folder or, if the page is served as a folder, one step deeper. */
export function findSource(path: string, from: Entry): Lookup | undefined {
  const bare = path.replace(/\/$|\.(html?|mdx?)$/, '')
  // A page may be named after a file, as `root.tsx.md` is.
  const starts = ['', `${from.name}/`].map((start) => start + bare)
  const spellings = starts.flatMap((start) =>
    namesFile(path)
      ? [start, `${start}.md`, `${start}.mdx`]
      : [...SOURCE_ENDINGS.map((end) => start + end), start],
  )
  const lookups = spellings.map((spelling) => lookUp(from.parent as Entry, spelling))
  return lookups.find((lookup) => isThere(lookup) && 'entry' in lookup && lookup.entry.kind === 'file')
}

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
      isCustom(Math.max(sound.length, named.length, toBuilt.length), toPages.length),
    isRelativeSound: sound.length * 2 > strays.length,
    pageNamed: named.length > sound.length && isCustom(named.length, strays.length) ? pageNamed : undefined,
  }
}
