import { outlineOf } from '../../../documents/formats/markdown/outline.js'
import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { lookUp } from '../../workspace/lookup.js'
import { filesUnder } from '../../workspace/namesakes.js'
import { readSettings } from '../../workspace/read.js'
import { testFolderOf } from '../../workspace/test-data.js'
import { isInside, isMarkdown, namesFile, resolveAddress } from '../site/addresses.js'
import { type Customs, customsOf, type Linked, namesSource, picturesAmong } from './customs.js'
import { mentionsIn } from './mentions.js'
import type { InferredRoute } from './route.js'
import { inferRoutes, isOfOtherVersion } from './routes.js'
import { localPaths, OF_PROGRAMS, type SiteFolder } from './signs.js'

export interface Evidence {
  /** The routes that the user gave. */
  routes: InferredRoute[]
  /** The links of a page that has been read already. */
  hrefsOf(file: Entry): string[] | undefined
  /** Whether a Markdown file belongs to the scope, and to no generator that is known. */
  holds(file: Entry): boolean
  /** The names of the folders that the change under check has taken away. */
  lostSteps: (() => Set<string>) | undefined
}

/** What the links of a scope show of its site. */
export interface Study {
  files: Entry[]
  /** Its Markdown that no known generator has. */
  pages: Entry[]
  /** Those of all links, without their `#`. */
  fragments(): string[]
  /** The paths that start with a name, and lead nowhere from the folders of their pages. */
  strays: string[]
  mentions: ReturnType<typeof mentionsIn>
  /** The addresses that pages link to, once for each page. */
  addresses: string[]
  routes: InferredRoute[]
  customsFor(file: Entry): Customs | undefined
}

/** Where the addresses of a generator start, from the folder of its configuration. */
const USUAL_FOLDERS: [signs: RegExp, paths: string[]][] = [
  [/^(\.vuepress|_sidebar\.md|index\.html|mint\.json|docs\.json)$/, ['.']],
  [/^(next|astro|svelte|vocs)\./, OF_PROGRAMS],
  [/^(nuxt\.|(config|zola)\.toml$)/, ['content']],
]
const LOCAL_FRAGMENT = /^[^:#]*#(.+)/

/** Where a generator keeps its pages, if the links show no route to them. */
function usualRoutes(
  { folder, sign = '' }: SiteFolder,
  routes: InferredRoute[],
  pages: Entry[],
): InferredRoute[] {
  const isRouted = (page: Entry) => routes.some((route) => route.hasPages && isInside(page, route.folder))
  const paths = USUAL_FOLDERS.find(([signs]) => signs.test(sign))?.[1] ?? []
  return paths.flatMap((path) => {
    const top = folder.at(path)
    const own = pages.filter((page) => isInside(page, top))
    return top && own.length > 0 && !own.some(isRouted)
      ? { prefix: '/', folder: top, hasPages: true, isGiven: false }
      : []
  })
}

function hrefsIn(file: Entry): string[] {
  try {
    return outlineOf(readSettings(file), { isMdx: file.name.endsWith('.mdx') }).links.map(({ href }) => href)
  } catch {
    // A file past the limits is reported where it is checked, and tells nothing here.
    return []
  }
}

export function studyOf(scope: SiteFolder, evidence: Evidence): Study {
  const files = filesUnder(scope.folder).filter(
    (file) => file.kind === 'file' && !testFolderOf(file, scope.folder),
  )
  const pages = files.filter((file) => isMarkdown(file) && evidence.holds(file))
  const written = pages.map((file) => ({ file, hrefs: evidence.hrefsOf(file) ?? hrefsIn(file) }))
  const links = written.flatMap(({ file, hrefs }) => {
    return [...new Set(localPaths(hrefs))].map((path) => {
      const lookup = lookUp(path[0] === '/' ? file.root : (file.parent as Entry), path)
      return {
        file,
        path,
        isFile: lookup.status === 'found' && (lookup.entry.kind === 'file' || path !== '/'),
      }
    })
  })
  const customs = new Map<Entry, Customs>()
  const topFolderOf = (file: Entry) =>
    file.ancestors.find(({ parent }) => parent === scope.folder) ?? scope.folder
  const customsFor = (file: Entry) => customs.get(topFolderOf(file))
  const pictureNamed = picturesAmong(files)
  const byFolder = groupBy(files, topFolderOf)
  for (const [folder, own] of groupBy(links, ({ file }) => topFolderOf(file)))
    customs.set(folder, customsOf(own, byFolder.get(folder) ?? [], pictureNamed))
  const given = evidence.routes
  // Where nothing shows a generator, a link to a folder of the repository means just that.
  const isStray = ({ path, isFile }: Linked) => !isFile || (!!scope.sign && !namesSource(path))
  const addresses = links
    .filter((link) => link.path[0] === '/' && isStray(link) && !customsFor(link.file)?.namesFiles)
    .map(({ path }) => resolveAddress(path, '/').address.replace(/(?<=.)\/$/, ''))
    .filter((address) => !given.some(({ prefix }) => `${address}/`.startsWith(prefix)))
  const inferred = inferRoutes([...new Set(addresses)], files, evidence.lostSteps).filter(
    (route, at, all) => {
      const own = links.filter(({ file }) => isInside(file, route.folder))
      const byPrefix = own.filter(({ path }) => path.startsWith(route.prefix)).length
      const byRelative = own.filter(({ path }) => path[0] !== '/' && !namesFile(path)).length
      // Pages that mostly link to each other without the prefix do not lie under it.
      return !isOfOtherVersion(route, [...all.slice(0, at), ...(byRelative > byPrefix ? [route] : [])])
    },
  )
  const routes = [...given, ...inferred]
  return {
    files,
    pages,
    fragments: () =>
      written.flatMap(({ hrefs }) => hrefs.flatMap((href) => LOCAL_FRAGMENT.exec(href)?.[1] ?? [])),
    strays: links.filter(({ path, isFile }) => !isFile && /^\w/.test(path)).map(({ path }) => path),
    mentions: mentionsIn(scope, files),
    addresses,
    routes: [...routes, ...usualRoutes(scope, routes, pages)],
    customsFor,
  }
}
