import { blank } from '../../formats/outlines.js'
import { attributeIds, idsByRules, type Numbering } from '../headings.js'
import type { MarkdownReading, TemplateLink } from '../reading.js'
import { matchesIn, type Scanned } from '../scanned.js'

/** Directives whose body is Markdown. */
const PROSE_DIRECTIVE =
  /^\{(admonition|attention|card|caution|container|danger|deprecated|div|dropdown|epigraph|error|figure|figure-md|glossary|grid[\w-]*|hint|important|list-table|margin|note|only|seealso|sidebar|tab[\w-]*|tip|toctree|todo|topic|version\w+|warning)\}/
const ROLE = /(?<![`\\])\{(?:ref|doc|download)\}`[^`]+`|(?<=[(<])(?:project|path):[^\s)>]+/g
const TOCTREE = /^([ \t]*)(`{3,}|:{3,}|~{3,})\{toctree\}.*\n([\s\S]*?)^[ \t]*\2/gm
const TOCTREE_ENTRY = /^[ \t]*(?:[^\n<]*<([^\n<>]+)>|([^\s:<][^\n<]*?))[ \t\r]*$/dgm
/** MyST does not resolve a link of this class. */
const EXTERNAL = /\]\([^()\s]*\)(?=\{\.external)/g
const COMMENT = /(?<=^%).*\[.*/gm
const LABEL =
  /^[ \t>]*\(([^()\n]+)\)=[ \t\r]*$|^[ \t]*:?(?:name|label):[ \t]+(\S.*?)[ \t\r]*$|(?:\$\$ *\(|\{figure-md\} +)([^()\s]+)/gm

export interface SphinxOptions {
  /** The deepest level of heading that gets a slug as on GitHub. */
  slugDepth?: number
}

/** The id that docutils makes of a name. */
export const idOfName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[ßæœøđł]/g, (letter) => ({ ß: 'sz', æ: 'ae', œ: 'oe', ø: 'o', đ: 'd' })[letter] ?? 'l')
    .normalize('NFKD')
    .replace(/[^\0-~]/g, '')
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^[-\d]+|-$/g, '')

/** The names that other pages can refer to. */
export const labelsIn = (page: Scanned): string[] => [
  ...Array.from(
    page.text.matchAll(LABEL),
    ([, target, option, beside]) => (target ?? option ?? beside) as string,
  ),
  ...attributeIds(page),
]

/** A repeat gets a number, and a repeat of that gets another: `a`, `a-1`, `a-1-2`. */
const piling: Numbering = (slug, taken) => {
  let id = slug
  for (let count = 1; taken.has(id); count++) id = `${id}-${count}`
  taken.set(id, 0)
  return id
}

function toctreeEntries(page: Scanned): TemplateLink[] {
  return matchesIn(page, TOCTREE).flatMap(({ 0: whole, 3: body = '', index }) => {
    const bodyStart = index + whole.indexOf('\n') + 1
    const entries = body.replace(/^\s*---[\s\S]*?---/, (options) => options.replace(/./g, ' '))
    return [...entries.matchAll(TOCTREE_ENTRY)].flatMap(({ 1: titled, 2: bare, indices }) => {
      const href = titled ?? bare ?? ''
      const [start = 0] = indices?.[1] ?? indices?.[2] ?? []
      return /^(self|genindex|modindex|search)$|[*?[]|^%/.test(href) ? [] : { href, start: bodyStart + start }
    })
  })
}

const withoutExternal = (text: string): string =>
  text.includes('{.external') ? text.replace(EXTERNAL, (link) => `]${blank(link.slice(1))}`) : text

export function reading({ slugDepth = 0 }: SphinxOptions): MarkdownReading {
  const sectionIds = (headings: Scanned['outline']['headings']) =>
    idsByRules(headings, { slug: idOfName, numbering: (id) => id })
  return {
    dialect: { proseFences: PROSE_DIRECTIVE, indentedCode: false },
    prepare: (text) => withoutExternal(text).replace(COMMENT, blank),
    headingIds(headings) {
      const slug = (text: string) =>
        text
          .toLowerCase()
          .replaceAll(' ', '-')
          .replace(/[^\p{L}\p{N}_-]/gu, '')
      const slugged = headings.filter(({ level }) => level <= slugDepth)
      const slugs = idsByRules(slugged, { slug, numbering: piling }).values()
      return sectionIds(headings).map(
        (id, at) => ((headings[at]?.level ?? 0) <= slugDepth && slugs.next().value) || id,
      )
    },
    // A fragment that MyST cannot resolve is left as it is, and the id of the built section answers to it.
    otherIds: (page) => [
      ...sectionIds(page.outline.headings).map(({ id }) => id),
      ...labelsIn(page).flatMap((label) => [label, label.toLowerCase(), idOfName(label)]),
    ],
    links(page) {
      const roles = page.text.search(ROLE) < 0 ? [] : [...page.words.matchAll(ROLE)]
      return [...roles.map(({ 0: href, index }) => ({ href, start: index })), ...toctreeEntries(page)]
    },
  }
}
