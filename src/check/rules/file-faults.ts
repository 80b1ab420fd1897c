import { join } from 'node:path'
import type { Graph } from '../graph/graph.js'
import type { Fault, PageLink } from '../graph/link.js'
import { LOST_BYTE } from '../workspace/disk.js'
import { type Entry, foldName } from '../workspace/entry.js'
import { decodeSegment, type Lookup } from '../workspace/lookup.js'
import { filesNamed } from '../workspace/namesakes.js'
import { endsAsAddress, pathBetween, shownPath, withoutExtension } from '../workspace/paths.js'
import type { SourceFile } from '../workspace/sources.js'
import { escapedLike, type Speller, spellerFor } from './nearest.js'

type Failed = Exclude<Lookup, { status: 'found' | 'generated' | 'external' | 'unchecked' }>
type Missing = Extract<Lookup, { status: 'missing' }>

interface Attempt {
  href: string
  path: string
  source: SourceFile
  /** Whether another link would lead somewhere. */
  isSound(href: string): boolean
}

/** `logo@2x.png` is no mail address. */
const PICTURE_FOR_A_SCREEN = /@[\d.]+x\./
const WRAPPED_ADDRESS = /^[<("'`“](https?:\/\/.+)[>)"'`”]$/
const OTHER_ENDINGS = ['', '.html', '.md', '.mdx', '.svg', '.png', '.jpg', '.webp']
/** The links of a folder's HTML that differ only in their fragment share a lookup. */
const meantPaths = new WeakMap<Missing, string | undefined>()
const spellers = new WeakMap<Entry, Speller>()

/** The link with the right case in the segments of its path. */
function respelled(href: string, names: string[]): string {
  const unused = [...names]
  return href.replace(/(?<=^|["`\s])[^?#"`{<]+/, (path) => {
    const segments = path.split('/').reverse()
    const mended = segments.map((segment) => {
      const at = unused.findLastIndex((name) => foldName(name) === foldName(decodeSegment(segment)))
      const [name] = at < 0 ? [] : unused.splice(at)
      if (name === undefined || name === decodeSegment(segment)) return segment
      return segment.includes('%') ? escapedLike(segment, name) : name
    })
    return mended.reverse().join('/')
  })
}

/** The files that have a name, or else the pages whose address may end with it. */
function filesOrPagesNamed(name: string, root: Entry): Entry[] {
  const files = filesNamed(name, root)
  if (files.length > 0 || !endsAsAddress(name)) return files
  return ['.md', '.mdx'].flatMap((ending) => filesNamed(withoutExtension(name) + ending, root))
}

/** Spellings of the only namesake. A site's addresses may start in any folder above it. */
function waysToNamesake(name: string, path: string, { file, top }: SourceFile): string[] {
  const [moved, another] = filesOrPagesNamed(name, file.root)
  if (!moved || another) return []
  const named = (way: string): string => way.replace(/[^/]*$/, () => name)
  if (!path.startsWith('/')) return [named(pathBetween(file.parent?.path ?? '', moved.path))]
  const steps = named(moved.pathFrom(top)).split('/')
  return steps.map((_, first) => `/${steps.slice(first).join('/')}`)
}

/** Paths that may have been meant, likeliest first. */
function* alternatives({ path, source }: Attempt, { folder, names }: Missing): Generator<string> {
  const [name = ''] = names
  if (name.endsWith('/')) yield path.slice(0, -1)
  for (const way of waysToNamesake(names.at(-1) as string, path, source))
    yield way.replace(/[^/]+/g, (segment) => escapedLike(path, segment))

  if (!spellers.has(folder))
    spellers.set(folder, spellerFor([...folder.children.keys()].map(withoutExtension)))
  const stem = withoutExtension(name)
  const near = spellers.get(folder)?.(stem)
  const segments = path.split('/')
  const at = segments.findLastIndex((segment) => decodeSegment(segment) === name)
  if (typeof near !== 'object' || near.isAnother || at < 0) return
  const endings = [name.slice(stem.length), ...OTHER_ENDINGS]
  for (const other of endings.map((ending) => near.name + ending))
    yield segments.with(at, escapedLike(path, other)).join('/')
}

function meantPath(attempt: Attempt, lookup: Missing): string | undefined {
  const { href, path, isSound } = attempt
  for (const other of alternatives(attempt, lookup))
    if (isSound(href.replace(path, () => other))) return other
  return undefined
}

function suggestionFor(attempt: Attempt, lookup: Missing): string | undefined {
  const { href, path } = attempt
  if (/^[\w.+-]+@[\w-]+(\.[\w-]+)+$/.test(href) && !PICTURE_FOR_A_SCREEN.test(href)) return `mailto:${href}`
  if (href.startsWith('www.')) return `https://${href}`
  if (!href.includes(path)) return undefined
  if (!meantPaths.has(lookup)) meantPaths.set(lookup, meantPath(attempt, lookup))
  const meant = meantPaths.get(lookup)
  return meant === undefined ? undefined : href.replace(path, () => meant)
}

function whatIsMissing({ folder, names, message }: Missing): string {
  if (message) return message
  const shown = shownPath(join(folder.path, ...names))
  const ascii = (name: string): string => name.replace(/[^\0-\x7f]/g, '')
  const isMisnamed = (name: string): boolean =>
    name.includes(LOST_BYTE) && ascii(name) === ascii(names[0] ?? '')
  if (/[^\0-\x7f]/.test(names[0] ?? '') && [...folder.children.keys()].some(isMisnamed))
    return `${shown} is missed, since the name on the disk is not UTF-8`
  return names[0]?.endsWith('/')
    ? `${shown} is a file, so no / may follow its name`
    : `${shown} does not exist`
}

/** Why a path leads nowhere, and with a graph to try spellings in, what may have been meant. */
export function faultOfPath(
  { href, path, source, kind }: PageLink,
  lookup: Failed,
  graph: Graph | undefined,
): Fault {
  const isSound = (other: string): boolean => graph?.resolve(other, source, kind).lookup.status === 'found'
  const [, wrapped] = WRAPPED_ADDRESS.exec(href) ?? []
  if (wrapped)
    return {
      code: 'MISSING_FILE',
      message: `The marks around ${wrapped} make it a path`,
      suggestion: wrapped,
    }
  if (lookup.status === 'dead')
    return { code: 'MISSING_FILE', message: lookup.message, suggestion: lookup.suggestion }
  if (lookup.status === 'above-root') {
    const root = shownPath(source.file.root.path)
    const bound = lookup.pages
      ? `the folder of pages, ${shownPath(lookup.pages.path)}`
      : `the root, ${root === '.' ? 'which is the working folder' : root}`
    return { code: 'MISSING_FILE', message: `${path} leads out of ${bound}` }
  }
  if (lookup.status === 'missing')
    return {
      code: 'MISSING_FILE',
      message: whatIsMissing(lookup),
      suggestion: graph && suggestionFor({ href, path, source, isSound }, lookup),
      isUnsearched: !graph,
    }
  const suggestion = respelled(href, lookup.names)
  return {
    code: 'WRONG_CASE',
    message: `The link has other capitals or accents than ${shownPath(lookup.entry.path)}, which only some systems overlook`,
    suggestion: suggestion === href ? undefined : suggestion,
    isCertain: lookup.isOnlyMatch && isSound(suggestion),
  }
}
