// An address is a decoded path from the top of a site. It starts with `/`.
import { syntaxOf } from '../../formats/page.js'
import type { Entry } from '../../workspace/entry.js'
import { stepsOf } from '../../workspace/lookup.js'
import type { Asked } from '../publisher.js'

/** A path with `/` before and after it. */
export const asPrefix = (path: string): string => `/${path}/`.replace(/\/+/g, '/')

/** The path of a site's own address, which a setting gives whole or as a path. */
export const baseOf = (url = ''): string => asPrefix(url.replace(/^(\w+:)?\/\/[^/]*|^\.$|^\.\//, ''))

/** The whole address of a site's top, from the setting that names its host and the one that may give its path. */
export function publishedAt(url: string | undefined, base?: string): string | undefined {
  const [host] = /^https?:\/\/[^/]+/.exec(url ?? '') ?? []
  return host && host + baseOf(base ?? url)
}

/** A path's folder with its `/`, or nothing at the top, and its last name. */
export function splitPath(path: string): { folder: string; name: string } {
  const nameStart = path.lastIndexOf('/') + 1
  return { folder: path.slice(0, nameStart), name: path.slice(nameStart) }
}

/** Where a link's path leads from a page's address, as in a browser, and how far it tried to climb past the top. */
export function resolveAddress(path: string, from: string): { address: string; up: number } {
  const start = path.startsWith('/') ? '' : splitPath(from).folder.replaceAll('%', '%25')
  const { up, names } = stepsOf(start + path)
  const isFolder = /(^|\/)\.{0,2}$/.test(path) || names.length === 0
  return { address: ['', ...names].join('/') + (isFolder ? '/' : ''), up }
}

export const escapeForPattern = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** `*` stays within a name, `**` crosses folders, and `{a,b}` is either. A folder matches for all that it holds. */
export function globPattern(glob: string): RegExp {
  const source = glob.replace(/^\.?\/|\/$/g, '').replace(/\*\*\/|\*+|\{[^{}]*\}|[^*]/g, (part) => {
    if (part[0] === '*') return { '**/': '(.*/)?', '*': '[^/]*' }[part] ?? '.*'
    if (part.length === 1) return part === '?' ? '[^/]' : escapeForPattern(part)
    return `(${part.slice(1, -1).split(',').map(escapeForPattern).join('|')})`
  })
  return new RegExp(`^${source}(/|$)`)
}

/** The addresses of a route that is named as a file, with `[name]` for a step and `[...name]` for many. */
export const dynamicRoute = (route: string): RegExp =>
  new RegExp(
    `^${route
      .replace(/\/$/, '')
      .replace(/\/?\[+\.\.\.[^\]]*\]+|\[[^\]]*\]|./g, (part) =>
        part.length === 1 ? escapeForPattern(part) : part.includes('...') ? '.*' : '[^/]+',
      )}(/|\\.html)?$`,
  )

export const isInside = (file: Entry, folder: Entry | undefined): boolean =>
  file.parent !== undefined && (file.parent === folder || isInside(file.parent, folder))

/** Whether a file lies in a folder of a project whose name says that other pages take it in. */
export const isPart = (file: Entry, project: Entry): boolean =>
  file.ancestors.some(
    (folder) => /^(_?includes|_partials|_snippets|_shared)$/.test(folder.name) && isInside(folder, project),
  )

/**
 * The files under a folder, as a generator finds them: also those that git ignores, but none in a folder whose name
 * starts with a dot. One symbolic link to a folder is entered and none inside it, so no loop can hold the walk.
 */
export function filesIn(folder: Entry | undefined, isLinked = false): Entry[] {
  return [...(folder?.children.values() ?? [])].flatMap((entry) => {
    if (entry.name[0] === '.' || entry.name === 'node_modules' || (isLinked && entry.isLink)) return []
    if (entry.kind === 'folder') return filesIn(entry, isLinked || entry.isLink)
    return entry.kind === 'file' ? [entry] : []
  })
}

export const foldersIn = (folder: Entry | undefined): Entry[] =>
  [...(folder?.children.values() ?? [])].filter(({ kind }) => kind === 'folder')

export const isMarkdown = ({ name }: Entry): boolean => syntaxOf(name) === 'markdown'

/** Whether a generator rewrites a link. It leaves the attributes of raw HTML and of components as they are. */
export const isMarkdownLink = ({ kind }: Asked): boolean => !['html', 'component', 'css'].includes(kind)

/** Whether a path ends with the extension of a file that is no page. */
export const namesFile = (path: string): boolean => /\.(?!html?$|mdx?$)(?=\d*[a-z])[a-z\d]{1,5}$/i.test(path)

/** Whether the steps of the shorter path are the last of the longer. */
export const endAlike = (a: string[], b: string[]): boolean =>
  a.slice(-b.length).join('/') === b.slice(-a.length).join('/')
