import type { Entry } from '../../workspace/entry.js'
import { bestOf, type Lookup, lookUp, lookUpNames } from '../../workspace/lookup.js'
import type { SourceFile } from '../../workspace/sources.js'
import type { Publisher } from '../publisher.js'
import { findFile } from './files.js'

/** In the source of an app, what a bundler copies to the top of the site. */
const PUBLIC_FOLDERS = ['public', 'static']

export interface WebServer {
  /** Whether the site is at the top of its host, where a browser stops climbing. */
  isAtTop: boolean
  /** Whether this page's site serves `page.html` for `page`. */
  hasCleanUrls(page: Entry): boolean
}

function indexOf(folder: Entry): Lookup {
  const lookup = lookUpNames(folder, ['index.html'])
  return lookup.status === 'found' ? lookup : bestOf([lookup, lookUpNames(folder, ['index.htm'])])
}

/** The `page.html` that a path to `page` may mean. */
function withExtension(lookup: Lookup): Entry | undefined {
  if (lookup.status === 'found') return lookup.entry.parent?.children.get(`${lookup.entry.name}.html`)
  const isLastName = lookup.status === 'missing' && lookup.names.length === 1
  return isLastName ? lookup.folder.children.get(`${lookup.names[0]}.html`) : undefined
}

function served(path: string, from: SourceFile, server: WebServer): Lookup {
  const { file, top } = from
  const asFile = findFile(path, from)
  if (asFile.status === 'above-root' && !server.isAtTop) return { status: 'external' }
  const named = asFile.status === 'above-root' ? lookUpNames(top, asFile.names) : asFile
  const lookup = named.status === 'found' && named.entry.kind === 'folder' ? indexOf(named.entry) : named
  if (lookup.status !== 'missing') return lookup

  const page = withExtension(named)
  if (page && server.hasCleanUrls(file)) return { status: 'found', entry: page }
  if (!path.startsWith('/') || !top.children.has('package.json')) return lookup
  const copied = PUBLIC_FOLDERS.flatMap((name) => top.children.get(name) ?? [])
  return bestOf([lookup, ...copied.map((folder) => lookUp(folder, path))])
}

/** Publishes every file but Markdown: markup as a web server sends it, and data as files that name each other. */
export function webServer(server: WebServer): Publisher {
  /** Many links of a folder's pages differ only in their fragment. */
  let recent = { folder: undefined as Entry | undefined, lookups: new Map<string, Lookup>() }
  return {
    idsOf: () => ({ runsScripts: true }),
    locate({ path }, from) {
      if (path === '' || from.syntax === 'data') return findFile(path, from)
      if (recent.folder !== from.file.parent) recent = { folder: from.file.parent, lookups: new Map() }
      let lookup = recent.lookups.get(path)
      if (!lookup) {
        lookup = served(path, from, server)
        recent.lookups.set(path, lookup)
      }
      return lookup
    },
  }
}
