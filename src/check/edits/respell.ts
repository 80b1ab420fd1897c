// How a link would be spelled after its page or its target has moved. These are proposals: a publisher judges each.
import { sep } from 'node:path'
import type { PageLink } from '../graph/link.js'
import { escapedLike } from '../rules/nearest.js'
import { foldName } from '../workspace/entry.js'
import { decodeSegment, stepsOf } from '../workspace/lookup.js'
import { withoutExtension } from '../workspace/paths.js'

/** Folders above the top of the file system, so that `../../issues` has room to climb. */
const HEADROOM = Array.from({ length: 32 }, () => '\0')
const INDEX = /^(_?index|readme)$/i
/** In a generator's own syntax, such as `{{< ref "a.md#b" >}}`, any word may be the path. */
const WORD = /(?<=")[^"#?]+(?=[^"]*"[^"]*$)|(?<![#?][^\s"'`<>]*)[^\s"'`<>{}()|#?]+/g

/** A file, and where it is published. */
export interface Whereabouts {
  path: string
  isFolder: boolean
  addresses: string[]
}

export interface Shift {
  old: Whereabouts
  now: Whereabouts
}

/** What most of a site's links do. It decides where a link's own spelling does not. */
export interface SiteHabits {
  /** Whether it writes `./a.md` for `a.md`. */
  startsWithDot: boolean
  /** Whether it writes `%C3%A9` for `é`. */
  escapesLetters: boolean
}

export interface Habits extends SiteHabits {
  /** Whether names are written as they are, as in `<my file.md>` or a list of chapters. */
  isVerbatim: boolean
}

type Names = string[]
type Written = Pick<PageLink, 'href' | 'kind' | 'path'>

/** One way to name a page: by its file or by an address, whole or with its ending changed. */
type Form = (names: Names) => Names

const stemOf: Form = (names) =>
  names.map((name, at) => (at === names.length - 1 ? withoutExtension(name) : name))
const folderOf: Form = (names) =>
  INDEX.test(stemOf(names).at(-1) ?? '') ? names.slice(0, -1) : stemOf(names)

const FORMS: Form[] = [
  (names) => names,
  folderOf,
  stemOf,
  (names) => [...names.slice(0, -1), `${stemOf(names).at(-1)}.html`],
  (names) => [...folderOf(names), 'index.html'],
  (names) => [...folderOf(names), 'index'],
]

/** A link's two ends before and after, all as paths of files or all as addresses. */
interface Ends {
  target: [Names, Names]
  /** Each pair of folders that a relative link may start in. */
  bases: [Names, Names][]
  forms: Form[]
}

const namesOfFile = ({ path }: Whereabouts): Names => [...HEADROOM, ...path.split(sep).filter(Boolean)]

/** An address is given the name of the file that a server would send, so that the same forms apply. */
function namesOfAddress(address: string): Names {
  const names = [...HEADROOM, ...address.split('/').filter(Boolean)]
  if (address.endsWith('/')) return [...names, 'index.html']
  return /\.html?$/.test(address) ? names : [...names.slice(0, -1), `${names.at(-1)}.html`]
}

function* endsOf(source: Shift, target: Shift): Generator<Ends> {
  const starts = (old: Names, now: Names): Ends['bases'] => [
    [old.slice(0, -1), now.slice(0, -1)],
    [folderOf(old), folderOf(now)],
  ]
  yield {
    target: [namesOfFile(target.old), namesOfFile(target.now)],
    bases: starts(namesOfFile(source.old), namesOfFile(source.now)),
    forms: target.old.isFolder ? FORMS.slice(0, 1) : FORMS,
  }
  const [[oldBase], [newBase]] = [source.old.addresses, source.now.addresses]
  for (const [index, old] of target.old.addresses.entries()) {
    const now = target.now.addresses[index] ?? target.now.addresses[0]
    if (now === undefined) return
    const bases = oldBase && newBase ? starts(namesOfAddress(oldBase), namesOfAddress(newBase)) : []
    const isPage = !/\.(?!html?$)\w+$/.test(old) || !target.old.path.endsWith(old.slice(old.lastIndexOf('.')))
    yield {
      target: [namesOfAddress(old), namesOfAddress(now)],
      bases,
      forms: isPage ? FORMS : [stemOf],
    }
  }
}

function sharedStart(a: Names, b: Names): number {
  let count = 0
  while (count < a.length && count < b.length && a[count] === b[count]) count++
  return count
}

const isSame = (a: Names, b: Names): boolean => a.length === b.length && sharedStart(a, b) === a.length

/** A path as it is written, and the ways to write another like it. */
class Spelling {
  readonly up: number
  readonly names: Names
  readonly #written: Map<string, string>

  constructor(
    readonly path: string,
    readonly habits: Habits,
  ) {
    ;({ up: this.up, names: this.names } = stepsOf(path))
    this.#written = new Map(path.split('/').map((segment) => [decodeSegment(segment), segment]))
  }

  /** Where it leads from a folder. */
  from(base: Names): Names {
    return [...base.slice(0, base.length - this.up), ...this.names]
  }

  /** The shortest way from the page's new folder to a target. A path that was a detour stays while it works. */
  relative([oldBase, base]: [Names, Names], target: Names): string {
    const up = this.#climbFrom(base, target)
    const wasDetour = this.up !== this.#climbFrom(oldBase, this.from(oldBase))
    if (isSame(this.from(base), target) && (wasDetour || up === this.up)) return this.path
    const climb = '../'.repeat(up)
    const way = climb + this.#join(target.slice(base.length - up))
    return this.#ended(this.#hasDot(climb !== '') || way === '' || /^[^/]*:/.test(way) ? `./${way}` : way)
  }

  /** For a path that starts at some root: its start stays, and the part that mirrors the target's path changes. */
  rooted(old: Names, now: Names): string | undefined {
    const backwards = (names: Names): Names => names.map(foldName).reverse()
    const mirrored = sharedStart(backwards(this.names), backwards(old))
    const root = old.slice(0, old.length - mirrored)
    if (this.up > 0 || sharedStart(root, now) < root.length) return undefined
    const segments = this.path.replace(/\/$/, '').split('/')
    const start = segments.slice(0, segments.length - mirrored).map((segment) => `${segment}/`)
    // A name that the move does not change stays as it is written, also in another case than its file's.
    const kept = new Map(old.slice(root.length).map((name, at) => [name, segments[start.length + at]]))
    const rest = now.slice(root.length).map((name) => kept.get(name) ?? this.#join([name]))
    return this.#ended(start.join('') + rest.join('/'))
  }

  /** A page that is named without a slash is named from its folder, also by the pages below it. */
  #climbFrom(base: Names, target: Names): number {
    const isNamed = !/(^|\/)\.{0,2}$/.test(this.path)
    return base.length - sharedStart(base, isNamed ? target.slice(0, -1) : target)
  }

  /** `../a.md` does not show whether its author writes `./`, so the site's habit decides. A `./` against it stays. */
  #hasDot(climbs: boolean): boolean {
    const { startsWithDot } = this.habits
    if (this.path.startsWith('./')) return !climbs || !startsWithDot || this.path.startsWith('./../')
    return !climbs && this.up > 0 && startsWithDot
  }

  #ended(path: string): string {
    if (this.path.endsWith('/')) return path.endsWith('/') ? path : `${path}/`
    return path.replace(/(?<=.)\/$/, '')
  }

  #join(names: Names): string {
    return names.map((name) => this.#written.get(name) ?? this.#escaped(name)).join('/')
  }

  #escaped(name: string): string {
    if (this.habits.isVerbatim && !this.path.includes('%'))
      return name.replace(/[%#?<>"\\\p{Cc}]/gu, encodeURIComponent)
    const escaped = escapedLike(this.path, name)
    const followsSite = this.habits.escapesLetters && !/[^\0-\x7f]/.test(this.path)
    return followsSite ? escaped.replace(/[^\0-\x7f]+/g, encodeURI) : escaped
  }
}

/** Paths for the same target: first in the form that the old one has, then in any other. */
function* pathsFor(spelling: Spelling, source: Shift, target: Shift): Generator<string | undefined> {
  const isRooted = /^([a-z][a-z\d+.-]*:|[/@~])/i.test(spelling.path)
  const fits: { ends: Ends; write(form: Form): string | undefined }[] = []
  for (const isRelative of isRooted ? [false] : [true, false]) {
    for (const ends of endsOf(source, target)) {
      const [old, now] = ends.target
      for (const form of ends.forms) {
        const base = ends.bases.find(([start]) => isSame(spelling.from(start), form(old)))
        const mirrors = foldName(spelling.names.at(-1) ?? '') === foldName(form(old).at(-1) ?? '')
        if (isRelative ? !base : !(mirrors || (form === folderOf && isRooted))) continue
        const write = (other: Form): string | undefined =>
          base && isRelative ? spelling.relative(base, other(now)) : spelling.rooted(form(old), other(now))
        fits.push({ ends, write })
        yield write(form)
      }
    }
  }
  // A label, or a page's own slug, says nothing of where its file is.
  yield spelling.path
  for (const { ends, write } of fits) {
    for (const path of ends.forms.map(write)) {
      yield path?.replace(/(?<=.)\/$/, '')
      yield path?.replace(/\/?$/, '/')
    }
  }
  const asFile = new Spelling(spelling.path.startsWith('./') ? './-' : '../-', spelling.habits)
  const folder = namesOfFile(source.now).slice(0, -1)
  yield asFile.relative([folder, folder], namesOfFile(target.now))
}

/** Where a generator's own syntax may hold the path: where the whole of it stands, and then in each word. */
function pathsInTemplate({ href, path }: Written): RegExpExecArray[] {
  const literal = path.replace(/^\//, '').replace(/\W/g, '\\$&')
  const whole = new RegExp(`(?<=^|[\\s"'\`<}:])/?${literal}(?=[\\s"'\`>#?%]|$)`, 'g')
  return [...href.matchAll(WORD), ...href.matchAll(whole)].reverse()
}

/** Spellings of a link that may reach its target's new place, the most faithful first. Only the path changes. */
export function* respellings(link: Written, source: Shift, target: Shift, habits: Habits): Generator<string> {
  const { href, kind } = link
  const isTemplate = kind === 'template' || /^[{:]|\}/.test(href)
  // MyST's `project:a.md` is a template too, but is escaped as an address is.
  const isVerbatim = isTemplate ? !/^[a-z]+:/.test(href) : habits.isVerbatim
  const paths = isTemplate ? pathsInTemplate(link) : [/^[^?#]*/.exec(href) as RegExpExecArray]
  const tried = new Set<string>()
  for (const { 0: path, index } of paths) {
    const spelling = new Spelling(path, { ...habits, isVerbatim })
    for (const other of pathsFor(spelling, source, target)) {
      if (other === undefined) continue
      const spelled = href.slice(0, index) + other + href.slice(index + path.length)
      if (!tried.has(spelled)) yield spelled
      tried.add(spelled)
    }
  }
}

/** A relative link that leads to the same place from its page's new folder, whatever is there. */
export function rebased(href: string, from: string, moved: (path: string) => string, habits: Habits): string {
  const [path] = /^[^?#]*/.exec(href) as RegExpExecArray
  const spelling = new Spelling(path, habits)
  const namesOf = (file: string): Names => namesOfFile({ path: file, isFolder: false, addresses: [] })
  const old = spelling.from(namesOf(from).slice(0, -1))
  const isOnDisk = sharedStart(old, HEADROOM) === HEADROOM.length
  const start = from.startsWith(sep) ? sep : ''
  const now = isOnDisk ? namesOf(moved(start + old.slice(HEADROOM.length).join(sep))) : old
  return (
    spelling.relative([namesOf(from).slice(0, -1), namesOf(moved(from)).slice(0, -1)], now) +
    href.slice(path.length)
  )
}
