import { join } from 'node:path'
import type { Graph } from '../graph/graph.js'
import type { Fault, Link } from '../graph/link.js'
import { type Entry, foldName } from '../workspace/entry.js'
import { decodeSegment, type Lookup } from '../workspace/lookup.js'
import { pathBetween, shownPath, withoutExtension } from '../workspace/paths.js'
import type { Source } from '../workspace/sources.js'
import { walk } from '../workspace/walk.js'
import { escapedLike, type Speller, spellerFor } from './nearest.js'

type Failed = Exclude<Lookup, { status: 'generated' | 'external' | 'unchecked' }>
type Missing = Extract<Lookup, { status: 'missing' }>

interface Attempt {
  href: string
  path: string
  source: Source
  /** Whether another path would lead somewhere. */
  isSound(path: string): boolean
}

/** `logo@2x.png` is no mail address. */
const PICTURE_FOR_A_SCREEN = /@[\d.]+x\./
const OTHER_ENDINGS = ['', '.html', '.md', '.mdx', '.svg', '.png', '.jpg', '.webp']
const spellers = new WeakMap<Entry, Speller>()
const filesByName = new WeakMap<Entry, Map<string, Entry | undefined>>()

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

/** The one file under the root that has this name. */
function onlyFileNamed(name: string, root: Entry): Entry | undefined {
  let files = filesByName.get(root)
  if (!files) {
    files = new Map()
    for (const file of walk(root)) files.set(file.name, files.has(file.name) ? undefined : file)
    filesByName.set(root, files)
  }
  return files.get(name)
}

/** Paths that may have been meant, likeliest first. */
function* alternatives({ path, source }: Attempt, { folder, names }: Missing): Generator<string> {
  const [name = ''] = names
  if (name.endsWith('/')) yield path.slice(0, -1)
  const moved = onlyFileNamed(names.at(-1) as string, folder.root)
  if (moved) {
    const way = path.startsWith('/')
      ? `/${moved.pathFrom(source.top)}`
      : pathBetween(source.file.parent?.path ?? '', moved.path)
    yield way.replace(/[^/]+/g, (segment) => escapedLike(path, segment))
  }

  if (!spellers.has(folder))
    spellers.set(folder, spellerFor([...folder.children.keys()].map(withoutExtension)))
  const stem = withoutExtension(name)
  const near = spellers.get(folder)?.(stem)?.name
  const segments = path.split('/')
  const at = segments.findLastIndex((segment) => decodeSegment(segment) === name)
  if (near === undefined || at < 0) return
  const endings = [name.slice(stem.length), ...OTHER_ENDINGS]
  for (const other of endings.map((ending) => near + ending))
    yield segments.with(at, escapedLike(path, other)).join('/')
}

function suggestionFor(attempt: Attempt, lookup: Missing): string | undefined {
  const { href, path, isSound } = attempt
  if (/^[\w.+-]+@[\w-]+(\.[\w-]+)+$/.test(href) && !PICTURE_FOR_A_SCREEN.test(href)) return `mailto:${href}`
  if (href.startsWith('www.')) return `https://${href}`
  if (!href.includes(path)) return undefined
  for (const other of alternatives(attempt, lookup))
    if (isSound(other)) return href.replace(path, () => other)
  return undefined
}

function whatIsMissing({ folder, names, message }: Missing): string {
  if (message) return message
  const shown = shownPath(join(folder.path, ...names))
  return names[0]?.endsWith('/')
    ? `${shown} is a file, so no / may follow its name`
    : `${shown} does not exist`
}

/** Why a path leads nowhere, and what may have been meant. */
export function faultOfPath(link: Link, lookup: Failed, graph: Graph): Fault {
  const { href, path, source, kind } = link
  const isSound = (other: string) =>
    graph.resolve(
      href.replace(path, () => other),
      source,
      kind,
    ).lookup.status === 'found'
  const attempt = { href, path, source, isSound }
  if (lookup.status === 'found')
    return { code: 'MISSING_FILE', message: `${shownPath(lookup.entry.path)} does not exist` }
  if (lookup.status === 'dead')
    return { code: 'MISSING_FILE', message: lookup.message, suggestion: lookup.suggestion }
  if (lookup.status === 'above-root') {
    const { root } = attempt.source.file
    const bound = lookup.pages
      ? `the folder of pages, ${shownPath(lookup.pages.path)}`
      : `the root, ${shownPath(root.path)}`
    return { code: 'MISSING_FILE', message: `${attempt.path} leads out of ${bound}` }
  }
  if (lookup.status === 'missing')
    return {
      code: 'MISSING_FILE',
      message: whatIsMissing(lookup),
      suggestion: suggestionFor(attempt, lookup),
    }
  const suggestion = respelled(attempt.href, lookup.names)
  return {
    code: 'WRONG_CASE',
    message: `${shownPath(lookup.entry.path)} is spelled with other capitals or accents, which only some systems overlook`,
    suggestion: suggestion === attempt.href ? undefined : suggestion,
    isCertain: lookup.isOnlyMatch,
  }
}
