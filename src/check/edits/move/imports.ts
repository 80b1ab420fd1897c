// The imports of a page in MDX or Vue. They are no links, but the site is not built without them.
import { basename, dirname, extname, resolve } from 'node:path'
import type { Graph } from '../../graph/graph.js'
import { type MarkdownReading, scan } from '../../publishers/reading.js'
import { HOSTS } from '../../publishers/registry.js'
import type { Entry } from '../../workspace/entry.js'
import { isAtOrBelow, type Rename, renamed } from '../../workspace/overlay.js'
import { pathBetween, withoutExtension } from '../../workspace/paths.js'
import type { TextEdit } from '../text-file.js'

const IMPORT =
  /^( *)(?:import|export)\s+(?:[\w$\s,{}*]{1,2000}?\sfrom\s*)?(["'])((\.\.?\/|@site\/)[^\n"'?#\\]*)[^\n"']*\2/dgm
const SCRIPT = /^<script\b[^>]*>.*?<\/script>/gms
const COMMENT = /<!--.*?-->|\{\/\*.*?\*\/\}/gs

/** The files and folders that an import may mean, since it may leave out an extension. */
function modulesAt(path: string, root: Entry): Entry[] {
  if (!isAtOrBelow(dirname(path), root.path)) return []
  const siblings = root.at(pathBetween(root.path, dirname(path)))?.children
  const exact = siblings?.get(basename(path))
  if (exact?.kind === 'file') return [exact]
  return [...(siblings?.values() ?? [])].filter(
    (entry) => entry === exact || withoutExtension(entry.name) === basename(path),
  )
}

/** Where an import has to lead after the move. Nothing if it is dead, or could mean two files that part. */
function movedModule(path: string, root: Entry, rename: Rename): string | undefined {
  const places = modulesAt(path, root).map(({ path: own }) => {
    const now = renamed(own, rename)
    return own === path || extname(now) !== extname(own) ? now : withoutExtension(now)
  })
  return new Set(places).size === 1 ? places[0] : undefined
}

/** Those that run: at the start of a line of MDX or in a script of Vue, and in no example or comment. */
function importsIn(text: string, file: Entry, reading: MarkdownReading, isVue: boolean): RegExpExecArray[] {
  if (text.search(IMPORT) < 0) return []
  const { words } = scan(text, file.name, reading)
  const isIn = (parts: RegExpExecArray[], at: number): boolean =>
    parts.some(({ 0: part, index }) => index <= at && at < index + part.length)
  const [scripts, comments] = [[...words.matchAll(SCRIPT)], [...words.matchAll(COMMENT)]]
  return [...words.matchAll(IMPORT)].filter(
    ({ 1: indent, index }) => !isIn(comments, index) && (isVue ? isIn(scripts, index) : indent === ''),
  )
}

/** Whether a page can import at all. */
export function mayImport(file: Entry, graph: Graph): boolean {
  const site = graph.publishers.siteOf(file)
  return file.name.endsWith('.mdx') || site?.generator === 'vitepress' || !!site?.reading.dialect?.isMdx
}

/** `made` is the root of the tree after a move by hand, where an import that leads somewhere is left alone. */
export function importEdits(
  file: Entry,
  text: string,
  graph: Graph,
  rename: Rename,
  made: Entry | undefined,
): TextEdit[] {
  const site = graph.publishers.siteOf(file)
  const imports = importsIn(
    text,
    file,
    site?.reading ?? HOSTS.github.reading,
    site?.generator === 'vitepress',
  )
  return imports.flatMap(({ 3: before = '', 4: start, indices }) => {
    const isAliased = start === '@site/'
    if (isAliased && site?.generator !== 'docusaurus') return []
    const old = isAliased ? (site?.project.folder.path as string) : dirname(file.path)
    const now = isAliased ? renamed(old, rename) : dirname(renamed(file.path, rename))
    const path = isAliased ? before.slice(start.length) : before
    const target = movedModule(resolve(old, path), file.root, rename)
    if (!target || target === resolve(now, path)) return []
    if (made && modulesAt(resolve(now, path), made).length > 0) return []
    const way = pathBetween(now, target)
    if (/["'?#\\\n]/.test(way)) return []
    const after = isAliased ? start + way : /^\.\.(\/|$)/.test(way) ? way : `./${way}`
    return { at: indices?.[3]?.[0] as number, before, after }
  })
}
