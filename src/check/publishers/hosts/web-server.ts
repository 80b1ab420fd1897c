import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, type Lookup, lookUp, lookUpNames } from '../../workspace/lookup.js'
import type { SourceFile } from '../../workspace/sources.js'
import type { Publisher } from '../publisher.js'
import { fromSource, startsFor, withoutEnding } from './committed-site.js'
import { findFile } from './files.js'
import { scriptedIds } from './scripted-ids.js'

/** In the source of an app, what a bundler copies to the top of the site. */
const PUBLIC_FOLDERS = ['public', 'static']
const SCRIPTED = 'A script of the page may write the id, or answer to it'

export interface WebServer {
  /** Whether the site is at the top of its host, where a browser stops climbing. */
  isAtTop: boolean
  /** Whether this page's site serves `page.html` for `page`. */
  hasCleanUrls(page: Entry): boolean
}

const isInRepository = ({ file, isTopSought }: SourceFile) => isTopSought && file.root.children.has('.git')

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
  const guessed = isInRepository(from) && (page ? withoutEnding(page, top) : fromSource(lookup))
  if (guessed) return guessed
  if (!path.startsWith('/') || !top.children.has('package.json')) return lookup
  const copied = PUBLIC_FOLDERS.flatMap((name) => top.children.get(name) ?? [])
  return bestOf([lookup, ...copied.map((folder) => lookUp(folder, path))])
}

/** In a repository, `/` may be the top of any site around the page, or lie above the site. */
function servedFromAnyTop(path: string, from: SourceFile, server: WebServer): Lookup {
  const lookup = served(path, from, server)
  if (lookup.status !== 'missing' || !isInRepository(from) || !path.startsWith('/')) return lookup
  const others = Array.from(startsFor(path, from.file), (start) =>
    served(start.path, { ...from, top: start.top }, server),
  )
  return bestOf([lookup, ...others])
}

/** Publishes every file but Markdown: markup as a web server sends it, and data as files that name each other. */
export function webServer(server: WebServer): Publisher {
  /** Many links of a folder's pages differ only in their fragment. */
  let recent = { folder: undefined as Entry | undefined, lookups: new Map<string, Lookup>() }
  return {
    idsOf(file) {
      const isScripted = once(() => scriptedIds(file))
      const whyUnknown = (id: string) => (isScripted()(id) ? SCRIPTED : undefined)
      return { runsScripts: true, whyUnknown }
    },
    locate({ path }, from) {
      if (path === '' || from.syntax === 'data') return findFile(path, from)
      if (recent.folder !== from.file.parent) recent = { folder: from.file.parent, lookups: new Map() }
      let lookup = recent.lookups.get(path)
      if (!lookup) {
        lookup = servedFromAnyTop(path, from, server)
        recent.lookups.set(path, lookup)
      }
      return lookup
    },
  }
}
