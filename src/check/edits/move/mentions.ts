// Paths that a move may break, in text that is no link: an import, an include, a script, an address on the host.
import { basename, dirname, resolve } from 'node:path'
import type { Use } from '../../graph/link.js'
import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { isAtOrBelow, type Rename, renamed } from '../../workspace/overlay.js'
import { pathBetween, shownPath, upFrom, withoutExtension } from '../../workspace/paths.js'
import { borrowBytes } from '../../workspace/read.js'
import { walk } from '../../workspace/walk.js'
import { TextFile } from '../text-file.js'
import { nameInLinks } from './at-risk.js'
import type { Doubt, Place } from './plan.js'
import type { MovedPage } from './redirects.js'

/** A larger file is data, or was made by a program. */
const MAX_BYTES = 1024 * 1024
const NOT_TEXT = /\.(png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|woff2?|ttf|mp[34]|webm|wasm|lock)$|-lock\.\w+$/i
const PATH = /(?:https?:(?=\/\/))?[\p{L}\p{N}_.@/+-]+/gu
const ON_HOST = /^(?:https?:)?\/\/.*?\/(?:blob|tree|raw|edit)\/(?:main|master|HEAD)\/(.*)/
/** Starlight and Docusaurus fill a sidebar from a folder, which is named from the top of their pages. */
const FOLDER_OF_A_MENU = /\b(directory|dirName)["']?:\s*["'`]$/
const SETTINGS = /(config|sidebars?|mkdocs|nav|pages|book)[\w.-]*\.([cm]?[jt]s|json|ya?ml|toml)$/i

/** A word that may be a path or an address. */
interface Mention extends Omit<Place, 'file'> {
  isMenuFolder: boolean
}

/** Where a name stands, and is not the start of a longer one. */
function offsetsOf(needle: string, text: string): number[] {
  const offsets: number[] = []
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1))
    if (needle.endsWith('/') || !/[\w-]/.test(text[at + needle.length] ?? '')) offsets.push(at)
  return offsets
}

function textOf(file: Entry, needles: string[]): TextFile | undefined {
  try {
    const bytes = borrowBytes(file.storage.contentOf(file.path), MAX_BYTES)
    // Few files hold a name, and only those are worth decoding.
    const holds = (needle: string): boolean =>
      bytes.includes(needle) &&
      offsetsOf(Buffer.from(needle).toString('latin1'), bytes.toString('latin1')).length > 0
    return needles.some(holds) ? new TextFile(file.path, bytes) : undefined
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

/** A configuration names pages from the top of their folder, which is one of those above the move. */
function mendedInSettings(written: string, root: Entry, rename: Rename): string | undefined {
  const top = upFrom(dirname(rename.from)).find((folder) => {
    const path = resolve(folder, written)
    return isAtOrBelow(path, rename.from) && entryNamed(path, root) !== undefined
  })
  if (!top) return undefined
  return pathBetween(top, renamed(resolve(top, written), rename))
}

const bareAddress = (address: string): string => address.replace(/(\/index)?\.html$|\/$/, '')

/** Gives the new address for an old one, as it may stand in a theme, in front matter or in a redirect. */
function readdresser(pages: MovedPage[]): (written: string) => string | undefined {
  const addresses = new Map<string, string>()
  for (const { old, now } of pages)
    if (old.address && now.address && old.address !== now.address && bareAddress(old.address) !== '')
      addresses.set(bareAddress(old.address), bareAddress(now.address))
  return (written) => {
    const now = addresses.get(bareAddress(written))
    return now && now + written.slice(bareAddress(written).length)
  }
}

/** Each path in a text that holds one of the needles, with its place. */
function* pathsIn({ text, lines }: TextFile, needles: string[], linked: Set<number>): Generator<Mention> {
  const starts = needles.flatMap((needle) => offsetsOf(needle, text))
  for (const line of new Set(starts.map((start) => lines.positionAt(start).line))) {
    // On a line with a link, the path is that link's address or its text.
    if (linked.has(line)) continue
    const written = text.slice(lines.offsetAfter(line - 1), lines.offsetAfter(line))
    for (const { 0: path, index } of written.matchAll(PATH)) {
      if (!needles.some((needle) => path.includes(needle))) continue
      const isMenuFolder = FOLDER_OF_A_MENU.test(written.slice(Math.max(index - 20, 0), index))
      yield { link: path.replace(/\.+$/, ''), line, column: index + 1, isMenuFolder }
    }
  }
}

/** `root` and `uses` are those of the tree before the move. */
export function mentionsOf(
  { rename, pages }: { rename: Rename; pages: MovedPage[] },
  root: Entry,
  uses: Use[],
  skipped: string | undefined,
): Doubt[] {
  const name = withoutExtension(basename(rename.from)) || basename(rename.from)
  const names = [...new Set([name, nameInLinks(rename.from)])]
  const readdressed = readdresser(pages)
  const usesIn = groupBy(uses, ({ source }) => source.file.path)

  function adviceFor({ link, isMenuFolder }: Mention, file: Entry): Pick<Doubt, 'reason' | 'suggestion'> {
    const address = readdressed(link)
    if (address) return { reason: 'It is no link, but it is the address of a page', suggestion: address }
    const isSetting = SETTINGS.test(file.name) && (isMenuFolder || /[/.]/.test(link))
    return {
      reason: ON_HOST.test(link)
        ? 'It may be an address of this repository'
        : 'It is no link, but it names a file or a folder',
      suggestion:
        mendedPath(link, file, rename) ?? (isSetting ? mendedInSettings(link, root, rename) : undefined),
    }
  }

  return walk(root).flatMap((file) => {
    if (file.kind !== 'file' || file.isLink || NOT_TEXT.test(file.name) || file.path === skipped) return []
    const needles = isAtOrBelow(file.path, rename.from) ? [...names, './'] : names
    const text = textOf(file, needles)
    if (!text) return []
    const local = usesIn
      .get(file.path)
      ?.filter(({ link }) => link.lookup.status !== 'external' || link.path !== '')
    return [...pathsIn(text, needles, new Set(local?.map(({ line }) => line)))].flatMap((mention) => {
      const { link, line, column } = mention
      const advice = adviceFor(mention, file)
      return advice.suggestion
        ? { file: shownPath(renamed(file.path, rename)), line, column, link, ...advice }
        : []
    })
  })
}
