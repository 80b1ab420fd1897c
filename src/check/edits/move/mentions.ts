// Paths that a move may break, in text that is no link: an import, an include, a script, an address on the host.
import { basename, dirname, resolve } from 'node:path'
import type { Use } from '../../graph/link.js'
import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { isThere } from '../../workspace/lookup.js'
import { isAtOrBelow, type Rename, renamed } from '../../workspace/overlay.js'
import { pathBetween, shownPath, upFrom, withoutExtension } from '../../workspace/paths.js'
import { borrowBytes } from '../../workspace/read.js'
import { walk } from '../../workspace/walk.js'
import { TextFile } from '../text-file.js'
import { nameInLinks } from './at-risk.js'
import type { Doubt, Place, Plan } from './plan.js'
import { readdresser, urlReaddresser, withoutScheme } from './redirects.js'

/** A larger file is data, or was made by a program. */
const MAX_BYTES = 1024 * 1024
const NOT_TEXT = /\.(png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|woff2?|ttf|mp[34]|webm|wasm|lock)$|-lock\.\w+$/i
const PATH = /(?:https?:(?=\/\/))?[\p{L}\p{N}_.@/+-]+/gu
const ON_HOST = /^(?:https?:)?\/\/.*?\/(?:blob|tree|raw|edit)\/(?:main|master|HEAD)\/(.*)/
/** Starlight and Docusaurus fill a sidebar from a folder, which is named from the top of their pages. */
const FOLDER_OF_A_MENU = /\b(directory|dirName)["']?:\s*["'`]$/
const TAKES_IN =
  /\b(from|import|require)\s*\(?\s*["']$|(<<<|--8<--|[@#]include:?|\binclude_relative)\s*["']?$/
const REDIRECTS = /^(_redirects|vercel\.json|netlify\.toml)$/
const SETTINGS = /(config|sidebars?|mkdocs|nav|pages|book)[\w.-]*\.([cm]?[jt]s|json|ya?ml|toml)$/i

/** A word that may be a path or an address. */
interface Mention extends Omit<Place, 'file'> {
  /** What stands just before it on its line. */
  lead: string
}

/** Where a name stands, and is not the start of a longer one. */
function offsetsOf(needle: string, text: string): number[] {
  const offsets: number[] = []
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1))
    if (needle.endsWith('/') || !/[\w-]/.test(text[at + needle.length] ?? '')) offsets.push(at)
  return offsets
}

function textAt(path: string, needles: string[]): TextFile | undefined {
  try {
    const bytes = borrowBytes(path, MAX_BYTES)
    // Few files hold a name, and only those are worth decoding.
    const holds = (needle: string): boolean =>
      bytes.includes(needle) &&
      offsetsOf(Buffer.from(needle).toString('latin1'), bytes.toString('latin1')).length > 0
    return needles.some(holds) ? new TextFile(path, bytes) : undefined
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

/** Each path in a text that holds one of the needles, with its place. */
function* pathsIn({ text, lines }: TextFile, needles: string[]): Generator<Mention> {
  const starts = needles.flatMap((needle) => offsetsOf(needle, text))
  for (const line of new Set(starts.map((start) => lines.positionAt(start).line))) {
    const written = text.slice(lines.offsetAfter(line - 1), lines.offsetAfter(line))
    for (const { 0: path, index } of written.matchAll(PATH)) {
      if (!needles.some((needle) => path.includes(needle))) continue
      const lead = written.slice(Math.max(index - 20, 0), index)
      yield { link: path.replace(/\.+$/, ''), line, column: index + 1, lead }
    }
  }
}

/** A generator's tag may be wrapped over several lines. */
const linesOf = ({ line, link }: Use): number[] => link.href.split('\n').map((_, index) => line + index)

function reasonFor({ link, lead }: Mention): string {
  if (ON_HOST.test(link)) return 'It may be an address of this repository'
  return TAKES_IN.test(lead)
    ? 'It is imported or included, so a build may fail until it is changed'
    : 'It is no link, but it names a file or a folder'
}

/** `root` and `uses` are those of the tree before the move. */
export function mentionsOf(
  { rename, pages, wasMade, mended }: Plan & { rename: Rename },
  root: Entry,
  uses: Use[],
  skipped: string | undefined,
): Doubt[] {
  const name = withoutExtension(basename(rename.from)) || basename(rename.from)
  const sites = [...new Set(pages.flatMap(({ site }) => site?.site ?? []))]
  // An address need not hold the name of its file.
  const hosts = sites.flatMap(({ url }) => (url ? withoutScheme(url) : []))
  const names = [...new Set([name, nameInLinks(rename.from), ...hosts])]
  const [readdressed, republished] = [readdresser(pages), urlReaddresser(pages)]
  /** `/docs/a` may be an address that stays, although the folder `docs` moves. */
  const isAddress = (link: string): boolean =>
    link.startsWith('/') && sites.some((site) => isThere(site.sitemap().at(link)))
  const usesIn = groupBy(uses, ({ source }) => source.file.path)
  const done = new Set(mended.map(({ file, line, column }) => `${file}:${line}:${column}`))

  function adviceFor(mention: Mention, file: Entry): Pick<Doubt, 'reason' | 'suggestion'> | undefined {
    const { link, lead } = mention
    const address = readdressed(link)
    if (address) {
      const reason = REDIRECTS.test(file.name)
        ? "A rule of the site's host may name the page's old address"
        : 'It is no link, but it is the address of a page'
      // A rule that starts at the old address is what keeps it alive.
      const isSource = file.name === '_redirects' && lead.trim() === ''
      return { reason, suggestion: isSource ? undefined : address }
    }
    if (isAddress(link)) return undefined
    const isSetting = SETTINGS.test(file.name) && (FOLDER_OF_A_MENU.test(lead) || /[/.]/.test(link))
    return {
      reason: reasonFor(mention),
      suggestion:
        mendedPath(link, file, rename) ?? (isSetting ? mendedInSettings(link, root, rename) : undefined),
    }
  }

  return walk(root).flatMap((file) => {
    if (file.kind !== 'file' || file.isLink || NOT_TEXT.test(file.name) || file.path === skipped) return []
    const needles = isAtOrBelow(file.path, rename.from) ? [...names, './'] : names
    const path = renamed(file.path, rename)
    const text = textAt(wasMade ? path : file.path, needles)
    if (!text) return []
    const local = usesIn
      .get(file.path)
      ?.filter(({ link }) => link.lookup.status !== 'external' || link.path !== '')
    const linked = new Set(local?.flatMap(linesOf))
    return [...pathsIn(text, needles)].flatMap((mention) => {
      const { link, line, column } = mention
      const place = { file: shownPath(path), line, column, link }
      const url = republished(link)
      if (url && !local?.some((use) => use.line === line && use.link.href.startsWith(link)))
        return { ...place, reason: "It is the page's old address on the published site", suggestion: url }
      // On a line with a link, the path is that link's address or its text.
      if (linked.has(line) || done.has(`${place.file}:${line}:${column}`)) return []
      const advice = adviceFor(mention, file)
      return advice?.suggestion ? { ...place, ...advice } : []
    })
  })
}
