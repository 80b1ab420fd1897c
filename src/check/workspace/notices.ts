import { groupBy } from '../group-by.js'
import type { Notice } from '../types.js'
import { counted, listed } from '../wording.js'
import { LOST_BYTE } from './disk.js'
import type { Entry } from './entry.js'
import type { Ignored } from './ignore.js'
import { extensionOf, shownPath } from './paths.js'
import type { Selection } from './sources.js'

/** Types of file that are pages, or become pages, and are not read. */
const PAGE_TYPES = new Set(
  `.rst .adoc .asciidoc .org .textile .rdoc .pod .mediawiki .qmd .rmd .mdoc .svx .dita .njk .liquid .astro .webc .pug
  .haml .erb .ejs .hbs`.split(/\s+/),
)

function notRead({ unread }: Selection): string | undefined {
  const pages = unread.filter(({ name }) => PAGE_TYPES.has(extensionOf(name)))
  if (pages.length === 0) return undefined
  const types = [...groupBy(pages, ({ name }) => extensionOf(name))].sort(
    ([, a], [, b]) => b.length - a.length,
  )
  const counts = types.map(([type, files]) => counted(files.length, `${type} file`)).join(', ')
  return `Not read: ${counts} (${listed(pages.map(({ path }) => shownPath(path)))}). Check the built site for their links`
}

function testData({ testData: folders }: Selection): string | undefined {
  if (folders.size === 0) return undefined
  const files = [...folders.values()].reduce((sum, count) => sum + count)
  const names = listed([...folders.keys()].map(({ path }) => shownPath(path)))
  return `Left out as test data or vendored code: ${counted(files, 'file')} in ${names}. Name a folder to have it checked`
}

/** What was met and not checked, and why. */
export function noticesOfSelection(selection: Selection): Notice[] {
  const { skipped, deleted, sources } = selection
  const misnamed = sources.flatMap(({ file }) => (file.path.includes(LOST_BYTE) ? file.path : []))
  const naming = (lead: string, paths: string[]) =>
    paths.length > 0 && `${lead}: ${listed(paths.map(shownPath))}`
  const messages = [
    ['NOT_READ', notRead(selection)],
    ['TEST_DATA', testData(selection)],
    ['SKIPPED', naming('Skipped, as no type of file whose links are read', skipped)],
    ['SKIPPED', naming('Deleted, so the links that led there were checked', deleted)],
    ['ODD_NAME', naming('The name is not UTF-8, so a link that spells it in UTF-8 misses it', misnamed)],
  ] as const
  return messages.flatMap(([code, message]) => (message ? { code, message } : []))
}

/** A pattern is found anywhere in a link, so it may hide more than was meant. */
export const noticesOfIgnored = ({ patterns }: Ignored): Notice[] =>
  patterns.flatMap(({ text, links, paths }) => {
    const parts = [
      links > 0 && counted(links, 'dead or unchecked link'),
      paths > 0 && counted(paths, 'path'),
    ].filter(Boolean)
    return parts.length > 0
      ? { code: 'IGNORED', message: `--ignore ${text} left out ${parts.join(', and ')}` }
      : []
  })

export function noticesOfOtherTypes(files: Entry[]): Notice[] {
  const paths = files.map(({ path }) => shownPath(path)).sort()
  const message = `Not read, as a template, JSON with comments or no text: ${counted(paths.length, 'file')} (${listed(paths)})`
  return paths.length > 0 ? [{ code: 'NOT_READ', message }] : []
}
