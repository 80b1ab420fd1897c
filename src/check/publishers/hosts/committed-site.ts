// A site that lies in a repository, where nobody has said how it is served.
import type { Entry } from '../../workspace/entry.js'
import { type Lookup, lookUp } from '../../workspace/lookup.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { cleanUrlsIn } from './clean-urls.js'

/** The names of the folders that builds write. */
export const OUTPUT = /^(dist|build|out|_?site)$/
const FROM_TOP = /\s(?:href|src)=["']?(\/[^\s"'?#>/][^\s"'?#>]*)/g
const PAGE_SOURCES = ['.md', '.markdown', '.php', '.rst', '.adoc', '.bs', '.pug', '.njk', '.ejs', '.haml']
const DEEPEST_BASE = 3
const SAMPLE_SIZE = 100

const basesByTop = new WeakMap<Entry, string | undefined>()

/** The path that a site is served under, as in `/project/`: the start without which most links of its index are sound. */
function baseOf(top: Entry): string | undefined {
  const index = top.children.get('index.html')
  const text = index ? readSettings(index) : ''
  const paths = Array.from(text.matchAll(FROM_TOP), ([, path]) => path as string).slice(0, SAMPLE_SIZE)
  const isFile = (lookup: Lookup) => lookup.status === 'found' && lookup.entry !== top
  const soundUnder = (base: string): number =>
    paths.filter((path) => path.startsWith(base) && isFile(lookUp(top, path.slice(base.length)))).length
  const starts = paths.flatMap((path) =>
    Array.from({ length: DEEPEST_BASE }, (_, depth) => `${path.split('/', depth + 2).join('/')}/`),
  )
  return [...new Set(starts)].find((base) => soundUnder(base) > 1 && 2 * soundUnder(base) > paths.length)
}

/** The ways to a path from the top, as each site around a page would be served. The nearest site is the first. */
export function* startsFor(path: string, page: Entry): Generator<{ top: Entry; path: string }> {
  for (const top of page.ancestors) {
    if (!['index.html', 'manifest.json', 'package.json'].some((name) => top.children.has(name))) continue
    if (!basesByTop.has(top)) basesByTop.set(top, baseOf(top))
    const base = basesByTop.get(top)
    yield { top, path: base && `${path}/`.startsWith(base) ? `/${path.slice(base.length)}` : path }
    if (OUTPUT.test(top.name)) return
  }
}

/** A link to `page` where there is only `page.html`. GitHub Pages serves `docs` without any configuration. */
export const withoutEnding = (page: Entry, top: Entry): Lookup =>
  top.name === 'docs' || cleanUrlsIn(page.ancestors)
    ? { status: 'found', entry: page }
    : { status: 'unchecked', reason: 'Most hosts add .html to the address. If yours does, pass --clean-urls' }

/** A page that is missing beside its source, which the host or a build renders. */
export function fromSource({ folder, names }: Extract<Lookup, { status: 'missing' }>): Lookup | undefined {
  const [name = '', below] = names
  if (below !== undefined || !/^[^.]*$|\.html$/.test(name)) return undefined
  const stems = name === 'index.html' ? ['index', 'README'] : [withoutExtension(name)]
  const hasSource = stems.some((stem) => PAGE_SOURCES.some((ending) => folder.children.has(stem + ending)))
  return hasSource
    ? { status: 'generated', reason: 'The page is rendered from a source. Check the built site' }
    : undefined
}
