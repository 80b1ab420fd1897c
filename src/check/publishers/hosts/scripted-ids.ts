// The ids that a page's scripts may give it. The scripts are read only when an id is about to be reported.
import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { factOf } from '../../workspace/facts.js'
import { lookUp } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'

const SCRIPT = /<script\b([^<>]*)>(.*?)(?:<\/script|$)/gis
const SOURCE = /\ssrc\s*=\s*["']?([^\s"'?#]+)/i
/** `id = "a"`, `lineId: 'a'` or `"#a"`, and whether more is joined to it. */
const WRITTEN_ID = /(?:(?:\bid|[a-z]Id|_id)["']?\s*[=:,]\s*\\?["'`]|["'`]#)(\w[\w-]*)(["'`]\s*\+|\$\{)?/g
const HEADING = /<h[1-6]([^<>]*)>(.{1,500}?)<\/h[1-6]/gis
const ANCHOR = /<(a|use)\s[^<>]*>/gi
const CLASS = /\sclass\s*=\s*["']([\w-]+)/i
const ID = /\s(?:id|name)\s*=\s*["']?([^\s"'>]+)/gi
const IMPORT = /\b(?:import|from)[\s(]*["'](\.[^"']+)/g
const SELECTED_CLASS = /["'`](?:a?\.)?([\w-]+)["'`]/g
const HANDLER =
  /\s(on\w+|data-[\w-]{0,20}(toggle|action|slide|dismiss|target|filter)[\w-]{0,20}|[\w-]{0,20}[-:@]click[\w.]*)\s*=|\srole=["']?(button|tab|menuitem|treeitem)/i
const OWN_FRAGMENT = /[\s:]href\s*=\s*["']?#([^\s"'>]+)/i
const UNSEEN = /<(script|style|title|noscript)\b.*?(<\/\1|$)|<[^<>]*>/gis
/** These write most of a page's ids: ReSpec a standard's, and the others those of slides or of Markdown. */
const RENDERER = /respec|reveal|remark|impress|markdeep|strapdown/i
/** A page with fewer letters is a shell that a script fills. */
const FEWEST_LETTERS = 40

interface Written {
  whole: Set<string>
  starts: string[]
  /** The words that it may select links by. */
  classes: Set<string>
  imports: string[]
}

const fragmentOf = (tag: string): string | undefined => OWN_FRAGMENT.exec(tag)?.[1]
const lettersOf = (html: string): string => html.replace(/<[^<>]*>|&\w+;|[^\p{L}\p{N}]/gu, '').toLowerCase()

function writtenIn(script: string): Written {
  const matches = [...script.matchAll(WRITTEN_ID)]
  return {
    whole: new Set(matches.map(([, id]) => id as string)),
    classes: new Set(Array.from(script.matchAll(SELECTED_CLASS), ([, name]) => name as string)),
    imports: Array.from(script.matchAll(IMPORT), ([, path]) => path as string),
    starts: [...new Set(matches.flatMap(([, id, isJoined]) => (isJoined ? (id as string) : [])))],
  }
}

const writtenInFile = factOf(writtenIn)

/** A `<base>` or a path from the top may start in any folder above the page. */
function writtenAt(source: string, page: Entry, followsImports = true): Written[] {
  const lookup = page.ancestors
    .map((folder) => lookUp(folder, source))
    .find(({ status }) => status === 'found')
  if (lookup?.status !== 'found') return []
  const written = writtenInFile(lookup.entry)
  const imports = followsImports ? written.imports : []
  return [written, ...imports.flatMap((path) => writtenAt(path, lookup.entry, false))]
}

/** The fragments of the links that a script may rewrite: it names their class, and few links of that class are sound. */
function rewritten(html: string, tags: string[], written: Written[]): (string | undefined)[] {
  const ids = new Set(Array.from(html.matchAll(ID), ([, id]) => id))
  return [...groupBy(tags, (tag) => CLASS.exec(tag)?.[1])].flatMap(([name, group]) => {
    const fragments = group.map(fragmentOf)
    const isNamed = name !== undefined && written.some(({ classes }) => classes.has(name))
    return isNamed && 2 * fragments.filter((id) => ids.has(id)).length < fragments.length ? fragments : []
  })
}

/** The letters of the headings that a script may give ids. None does where the page has ids for its sections. */
function headingsWithoutIds(html: string): string[] {
  const headings = [...html.matchAll(HEADING)]
  const bare = headings.filter(([, attributes = '']) => !/\sid\s*=/i.test(attributes))
  return 2 * bare.length > headings.length
    ? bare.map(([, , text = '']) => lettersOf(text)).filter(Boolean)
    : []
}

/** Tells whether a script of an HTML page may write an id, or answer to it. */
export function scriptedIds(page: Entry): (id: string) => boolean {
  const html = readSettings(page)
  const tags = html.match(ANCHOR) ?? []
  const handled = new Set(tags.filter((tag) => HANDLER.test(tag)).map(fragmentOf))
  const scripts = [...html.matchAll(SCRIPT)]
  if (scripts.length === 0) return (id) => handled.has(id)

  const sources = scripts.flatMap(([, attributes = '']) => SOURCE.exec(attributes)?.[1] ?? [])
  const isShell = lettersOf(html.replace(UNSEEN, '')).length < FEWEST_LETTERS
  if (sources.some((source) => isShell || RENDERER.test(source))) return () => true

  const headings = new Set(headingsWithoutIds(html))
  const written = [
    ...scripts.map(([, , inline = '']) => writtenIn(inline)),
    ...sources.flatMap((source) => writtenAt(source, page)),
  ]
  // A script often fetches the sprite that holds a page's icons.
  const icons = tags.filter((tag) => tag.startsWith('<use')).map(fragmentOf)
  for (const id of [...icons, ...rewritten(html, tags, written)]) handled.add(id)
  return (id) =>
    handled.has(id) ||
    headings.has(lettersOf(id)) ||
    written.some(({ whole, starts }) => whole.has(id) || starts.some((start) => id.startsWith(start)))
}
