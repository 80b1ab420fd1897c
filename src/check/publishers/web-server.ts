import type { Entry } from '../workspace/entry.js'
import { bestOf, type Lookup, lookUp, lookUpNames } from '../workspace/lookup.js'
import type { Source } from '../workspace/sources.js'

/** In the source of an app, what a bundler copies to the top of the site. */
const PUBLIC_FOLDERS = ['public', 'static']

export interface WebServer {
  /** Whether the site is at the top of its host, where a browser stops climbing. */
  isAtTop: boolean
  /** Whether this page's site serves `page.html` for `page`. */
  hasCleanUrls(page: Entry): boolean
}

function indexOf(folder: Entry): Lookup {
  return bestOf([lookUpNames(folder, ['index.html']), lookUpNames(folder, ['index.htm'])])
}

/** The `page.html` that a path to `page` may mean. */
function withExtension(lookup: Lookup): Entry | undefined {
  if (lookup.status === 'found') return lookup.entry.parent?.children.get(`${lookup.entry.name}.html`)
  const isLastName = lookup.status === 'missing' && lookup.names.length === 1
  return isLastName ? lookup.folder.children.get(`${lookup.names[0]}.html`) : undefined
}

/** What a web server sends for a path, which `asFile` has followed among the files. */
export function served(asFile: Lookup, path: string, { file, top }: Source, server: WebServer): Lookup {
  const named = asFile.status === 'above-root' && server.isAtTop ? lookUpNames(top, asFile.names) : asFile
  const lookup = named.status === 'found' && named.entry.kind === 'folder' ? indexOf(named.entry) : named
  if (lookup.status !== 'missing') return lookup

  const page = withExtension(named)
  if (page && server.hasCleanUrls(file)) return { status: 'found', entry: page }
  if (!path.startsWith('/') || !top.children.has('package.json')) return lookup
  const copied = PUBLIC_FOLDERS.flatMap((name) => top.children.get(name) ?? [])
  return bestOf([lookup, ...copied.map((folder) => lookUp(folder, path))])
}
