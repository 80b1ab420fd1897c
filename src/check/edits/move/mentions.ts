// Paths that a move may break, in text that is no link: an import, an include, a script, an address on the host.
import { basename, dirname, resolve } from 'node:path'
import type { Use } from '../../graph/link.js'
import type { Entry } from '../../workspace/entry.js'
import { isAtOrBelow, type Rename, renamed } from '../../workspace/overlay.js'
import { pathBetween, shownPath, upFrom, withoutExtension } from '../../workspace/paths.js'
import { borrowBytes } from '../../workspace/read.js'
import { walk } from '../../workspace/walk.js'
import { TextFile } from '../text-file.js'
import type { Doubt } from './plan.js'

/** A larger file is data, or was made by a program. */
const MAX_BYTES = 1024 * 1024
const NOT_TEXT = /\.(png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|woff2?|ttf|mp[34]|webm|wasm|lock)$|-lock\.\w+$/i
const PATH = /(?:https?:(?=\/\/))?[\p{L}\p{N}_.@/+-]+/gu
const ON_HOST = /^(?:https?:)?\/\/.*?\/(?:blob|tree|raw|edit)\/(?:main|master|HEAD)\/(.*)/
/** Starlight and Docusaurus fill a sidebar from a folder, which is named from the top of their pages. */
const FOLDER_OF_A_MENU = /(?<=\b(?:directory|dirName)["']?:\s*["'`])[^"'`\n]+/g

function textOf(file: Entry, needles: string[]): TextFile | undefined {
  try {
    const bytes = borrowBytes(file.storage.contentOf(file.path), MAX_BYTES)
    return needles.some((needle) => bytes.includes(needle)) ? new TextFile(file.path, bytes) : undefined
  } catch {
    // A file that is large, binary or unreadable holds no path that anyone wrote.
    return undefined
  }
}

/** A module or a page may be named without its extension. */
function entryNamed(path: string, root: Entry): Entry | undefined {
  const way = pathBetween(root.path, path)
  const name = basename(way)
  const siblings = root.at(dirname(way))?.children
  return (
    siblings?.get(name) ??
    [...(siblings?.values() ?? [])].find((entry) => withoutExtension(entry.name) === name)
  )
}

/** What the path would have to be after the move, if it names a file now and then would not. */
function mendedPath(written: string, file: Entry, rename: Rename): string | undefined {
  const { root } = file
  const hosted = ON_HOST.exec(written)?.[1]
  const path = hosted ?? written.replace(/^(\/|@site\/)/, '')
  const isRelative = /^\.\.?\//.test(written)
  // A word alone is a path only if it has an extension.
  if (/^\/|:|^[./]*$/.test(path) || !/\/|.\.\w+$/.test(path)) return undefined
  const starts = isRelative ? file.ancestors.slice(0, 1) : path === written ? file.ancestors : [root]
  for (const start of starts) {
    const named = resolve(start.path, path)
    const entry = isAtOrBelow(named, root.path) && named !== root.path ? entryNamed(named, root) : undefined
    if (!entry) continue
    const folder = start === file.parent ? dirname(renamed(file.path, rename)) : renamed(start.path, rename)
    const moved = renamed(entry.path, rename)
    const target = entry.path === named ? moved : withoutExtension(moved)
    if (resolve(folder, path) === target) return undefined
    const way = pathBetween(folder, target) + (path.endsWith('/') ? '/' : '')
    return (
      written.slice(0, written.length - path.length) + (isRelative && !way.startsWith('.') ? `./${way}` : way)
    )
  }
  return undefined
}

/** The folder that a sidebar would have to name, if the one that it names moves. */
function mendedMenuFolder(written: string, file: Entry, rename: Rename): string | undefined {
  if (!/^(astro\.config|.*sidebars?)\./i.test(file.name)) return undefined
  const top = upFrom(dirname(rename.from)).find((folder) => {
    const path = resolve(folder, written)
    return isAtOrBelow(path, rename.from) && entryNamed(path, file.root) !== undefined
  })
  return top && pathBetween(top, renamed(resolve(top, written), rename))
}

/** `root` and `uses` are those of the tree before the move. */
export function mentionsOf(rename: Rename, root: Entry, uses: Use[], skipped: string | undefined): Doubt[] {
  const name = withoutExtension(basename(rename.from)) || basename(rename.from)
  const linksIn = new Map<string, Set<number>>()
  for (const { source, link, line } of uses) {
    if (link.lookup.status === 'external' && link.path === '') continue
    const lines = linksIn.get(source.file.path) ?? new Set()
    linksIn.set(source.file.path, lines.add(line))
  }

  const doubts: Doubt[] = []
  for (const file of walk(root)) {
    if (file.kind !== 'file' || file.isLink || NOT_TEXT.test(file.name) || file.path === skipped) continue
    const isMoved = isAtOrBelow(file.path, rename.from)
    const text = textOf(file, isMoved ? [name, './'] : [name])
    if (!text) continue
    const linked = linksIn.get(file.path)
    const menuFolders = new Set(Array.from(text.text.matchAll(FOLDER_OF_A_MENU), ({ index }) => index))
    for (const { 0: found, index } of text.text.matchAll(PATH)) {
      if (!found.includes(name) && !(isMoved && found.startsWith('.'))) continue
      const written = found.replace(/\.+$/, '')
      const place = text.lines.positionAt(index)
      // On a line with a link, the path is that link's address or its text.
      const asPath = linked?.has(place.line) ? undefined : mendedPath(written, file, rename)
      const suggestion =
        (menuFolders.has(index) ? mendedMenuFolder(written, file, rename) : undefined) ?? asPath
      const reason = ON_HOST.test(written)
        ? 'It may be the address of this repository'
        : 'It is no link, but it names a file or a folder'
      if (suggestion)
        doubts.push({
          file: shownPath(renamed(file.path, rename)),
          ...place,
          link: written,
          reason,
          suggestion,
        })
    }
  }
  return doubts
}
