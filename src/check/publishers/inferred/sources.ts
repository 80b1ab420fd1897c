// Finds the source that an address names, where no route is needed: along the folders, or by its name alone.
import { groupBy } from '../../group-by.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { onceForEach } from '../../workspace/facts.js'
import { type Lookup, lookUp, stepsOf } from '../../workspace/lookup.js'
import { childrenNamed } from '../../workspace/namesakes.js'
import { readSettings } from '../../workspace/read.js'
import { isMarkdown } from '../site/addresses.js'
import { isSlipOf } from '../site/slips.js'
import { nameOf, stepsOfPage } from './routes.js'

const OTHER_SOURCE =
  /\.(ipynb|[qR]md|rst|adoc|org|jl|livemd|cheatmd|markdown|mdoc|svx|erb|haml|pug|ejs|hbs|njk|liquid|php|fsx|tpl|tmpl|in|page\.\w+)$/
const TITLE = /^(?:title|id|slug|name|uid) *[:=](.*)|^# (.*)/gm
/** A page says what it is called at its start. */
const HEAD_LENGTH = 1000

const AT_THE_TOP = /^(slug|permalink): *["']?\/["']?\s*$/m

const headOf = (page: Entry): string => readSettings(page).slice(0, HEAD_LENGTH)

/** The path without what only says that it names a page. */
const stemOf = (path: string): string => path.replace(/\/$|(\/index)?\.(html?|mdx?)$/, '')

/** The page that has the address of its folder, by its name or by its front matter. */
const indexOf = onceForEach((folder: Entry) => {
  const pages = [...folder.children.values()].filter(isMarkdown)
  const named = pages.find(({ name }) => stepsOfPage(name).length === 0)
  return named ?? pages.find((page) => AT_THE_TOP.test(headOf(page)))
})

const childrenByStep = onceForEach((folder: Entry) =>
  groupBy([...folder.children.values()], ({ name }) => stepsOfPage(name)[0]),
)

/** The files and folders that give a step to an address, as `setup.md` and `02-setup` do. */
const giving = (step: string, folder: Entry): Entry[] => childrenByStep(folder).get(step) ?? []

/** As `lookUp`, where the names of folders may have numbers that sort them. The last name is taken as it is. */
function lookUpSorted(start: Entry, path: string): Lookup {
  let lookup = lookUp(start, path)
  while (lookup.status === 'missing' && lookup.names.length > 1) {
    const [step = '', ...rest] = lookup.names
    const folder = giving(step, lookup.folder).find(({ kind }) => kind === 'folder')
    if (!folder) break
    lookup = lookUp(folder, rest.map(encodeURIComponent).join('/'))
  }
  return lookup
}

function entriesAt(start: Entry, path: string): Entry[] {
  const lookup = lookUpSorted(start, path)
  if (lookup.status === 'missing')
    return lookup.names.length === 1 ? giving(lookup.names[0] as string, lookup.folder) : []
  if (lookup.status !== 'found' && lookup.status !== 'wrong-case') return []
  const { entry } = lookup
  const name = lookup.status === 'found' ? entry.name : (stepsOf(path).names.at(-1) ?? '')
  return [...(entry.parent ? giving(name, entry.parent) : []), ...(lookup.status === 'found' ? [entry] : [])]
}

/** The source that an address names from a folder. A page may be named after a file, as `root.tsx.md` is. */
export function sourceFrom(folder: Entry, path: string): Lookup | undefined {
  const stem = stemOf(path)
  const entries = [stem, `${stem}.md`, `${stem}.mdx`].flatMap((spelling) => entriesAt(folder, spelling))
  const entry =
    entries.find((file) => file.kind === 'file' && isMarkdown(file)) ??
    entries.map(indexOf).find(Boolean) ??
    entries.find(({ kind, name }) => kind === 'file' && stem.endsWith(name))
  return entry && { status: 'found', entry }
}

/** A page is served as a file or as a folder, so a relative address may start a step below or above its source. */
const spellingsOf = (path: string, { name }: Entry): string[] =>
  ['', 'page/', ...(stepsOfPage(name).length === 0 ? ['../'] : [])]
    .filter((start) => start !== 'page/' || path.startsWith('..'))
    .map((start) => start + path)

/** The source that a relative address names. */
export function findSource(path: string, from: Entry): Lookup | undefined {
  for (const spelling of spellingsOf(path, from)) {
    const source = sourceFrom(from.parent as Entry, spelling)
    if (source) return source
  }
  return undefined
}

/** Where a relative address gets lost, from each of its starts. */
export const lookupsOf = (path: string, from: Entry): Lookup[] =>
  spellingsOf(path, from).map((spelling) => lookUpSorted(from.parent as Entry, spelling))

/** The name that a path lacks, if that is only its last. */
const lastMissing = (lookup: Lookup): { name: string; folder: Entry } | undefined =>
  lookup.status === 'missing' && lookup.names.length === 1
    ? { name: lookup.names[0] as string, folder: lookup.folder }
    : undefined

const namesIn = onceForEach((folder: Entry) => [...folder.children.keys()].map(nameOf))

/** Whether a missing name is nearly that of something beside it. */
export function isSlipIn(lookup: Lookup): boolean {
  const lost = lastMissing(lookup)
  return lost !== undefined && isSlipOf(nameOf(lost.name), namesIn(lost.folder))
}

/** Whether a missing name is that of a folder, but for the number that sorts it. */
export function isSortedFolder(lookup: Lookup): boolean {
  const lost = lastMissing(lookup)
  return lost !== undefined && giving(lost.name, lost.folder).some(({ kind }) => kind === 'folder')
}

/** Whether a missing page has a source of a type that is not read, as `a.ipynb` or `a.page.ts` is for `a`. */
export function hasOtherSource(lookup: Lookup): boolean {
  const lost = lastMissing(lookup)
  if (!lost) return false
  const start = `${stemOf(lost.name)}.`
  return childrenNamed(OTHER_SOURCE, [lost.folder]).some(({ name }) => name.startsWith(start))
}

/** The letters of each name that a generator could make from what these pages call themselves, or from their files'. */
export function titlesOf(pages: Entry[]): Set<string> {
  const titles = pages.flatMap((page) => [
    nameOf(page.name),
    ...Array.from(headOf(page).matchAll(TITLE), ([, value, heading]) => value ?? heading ?? ''),
  ])
  return new Set(titles.map(lettersOf).filter(Boolean))
}

const titlesIn = onceForEach((folder: Entry) => titlesOf([...folder.children.values()].filter(isMarkdown)))

/** Whether a missing name is what a page beside it calls itself. */
export function isTitleIn(lookup: Lookup): boolean {
  const lost = lastMissing(lookup)
  return lost !== undefined && titlesIn(lost.folder).has(lettersOf(stemOf(lost.name)))
}

/** Finds pages by the last steps of their paths, for a generator that puts them together from many folders. */
export class PagesByName {
  readonly #pages: Map<string, Entry[]>

  constructor(files: Entry[]) {
    const pages = files.filter(isMarkdown)
    this.#pages = groupBy(
      pages,
      (file) => stepsOfPage(`${file.parent?.name}/${file.name}`).at(-1)?.toLowerCase() ?? '',
    )
  }

  /** The one page whose path has all steps of this one, in their order. */
  find(path: string): Entry | undefined {
    const steps = stepsOf(stemOf(path).toLowerCase()).names
    const [only, other] = this.#named(steps.pop() ?? '', steps)
    return other ? undefined : only
  }

  isSlip(path: string): boolean {
    const steps = stepsOf(stemOf(path).toLowerCase()).names
    const last = steps.pop() ?? ''
    return [...this.#pages.keys()].some(
      (name) => isSlipOf(last, [name]) && this.#named(name, steps).length > 0,
    )
  }

  #named(name: string, above: string[]): Entry[] {
    return (this.#pages.get(name) ?? []).filter((file) => {
      const own = stepsOfPage(file.pathFrom(file.root).toLowerCase()).slice(0, -1)
      return own.reduce((met, step) => met + Number(step === above[met]), 0) === above.length
    })
  }
}
