// How the old address of a moved page can be kept alive, since other people's links point there.
import { dirname } from 'node:path'
import { syntaxOf } from '../../formats/page.js'
import type { Graph } from '../../graph/graph.js'
import { groupBy } from '../../group-by.js'
import type { OpenSite } from '../../publishers/site/open-site.js'
import { counted } from '../../wording.js'
import type { Entry } from '../../workspace/entry.js'
import { pathBetween, shownPath } from '../../workspace/paths.js'

/** A page that no site publishes has no address. */
export interface MovedPage {
  old: { address: string | undefined; file: string }
  now: { address: string | undefined; file: Entry }
  /** The site that had it. */
  site: OpenSite | undefined
}

export const bareAddress = (address: string): string => address.replace(/(\/index)?\.html$|\/$/, '')

/** Gives the new address for an old one, as it may stand in a theme, in front matter or in a redirect. */
export function readdresser(pages: MovedPage[]): (written: string) => string | undefined {
  const addresses = new Map<string, string>()
  for (const { old, now } of pages)
    if (old.address && now.address && old.address !== now.address && bareAddress(old.address) !== '')
      addresses.set(bareAddress(old.address), now.address.replace(/\/index\.html$/, '/'))
  return (written) => {
    const now = addresses.get(bareAddress(written))
    if (now === undefined) return undefined
    const ending = written.slice(bareAddress(written).length)
    // A page that becomes its folder's index, or stops being it, cannot keep an ending that names its file.
    const isOtherKind = ending !== '' && now.endsWith('/') === (ending === '.html')
    return isOtherKind ? now : bareAddress(now) + ending || '/'
  }
}

function withoutGenerator({ old, now }: MovedPage): string {
  if (syntaxOf(now.file.name) !== 'html')
    return `Nothing redirects from a file of a repository. Leave a short ${shownPath(old.file)} that links to ${shownPath(now.file.path)}.`
  const way = encodeURI(pathBetween(dirname(old.file), now.file.path))
  return `Leave a page at ${shownPath(old.file)} with <meta http-equiv="refresh" content="0; url=${way}">.`
}

export const withoutScheme = (url: string): string => url.replace(/^https?:/, '')

/** As `readdresser`, for a whole address of one of the sites, with its host. */
export function urlReaddresser(pages: MovedPage[]): (written: string) => string | undefined {
  const sites = [...groupBy(pages, ({ site }) => site?.site.url)].flatMap(([url, own]) =>
    url ? { top: withoutScheme(url).slice(0, -1), readdressed: readdresser(own) } : [],
  )
  return (written) => {
    for (const { top, readdressed } of sites) {
      const address = withoutScheme(written).startsWith(top) && withoutScheme(written).slice(top.length)
      const now = address && readdressed(address)
      if (now) return written.slice(0, -address.length) + now
    }
    return undefined
  }
}

/** What all the sentences start with is said once, so that the rest can be pasted. */
function asList(sentences: string[]): string {
  const [first = '', ...others] = sentences
  if (others.length === 0) return first
  const ends = [...first.matchAll(/ /g)]
    .map(({ index }) => index + 1)
    .filter((end) => others.every((other) => other.startsWith(first.slice(0, end))))
  const end = ends.find((at) => first[at - 2] === ':') ?? ends.at(-1)
  if (end === undefined) return sentences.join('\n')
  return [first.slice(0, end - 1), ...sentences.map((sentence) => `  ${sentence.slice(end)}`)].join('\n')
}

/** A generator's rule is given for each page whose address changes. `graph` is that of the tree after the move. */
export function redirectAdvice(pages: MovedPage[], { publishers }: Graph): string | undefined {
  const changed = pages.filter(({ old, now }) => now.address === undefined || now.address !== old.address)
  // A site's pages go before the parts and notes that lie among them.
  const published = changed.filter(({ old }) => old.address !== undefined)
  const [rules, gone, plain]: [string[], string[], MovedPage[]] = [[], [], []]
  for (const page of published.length > 0 ? published : changed) {
    const { old, now, site } = page
    const rule = publishers.of(now.file).redirectFor?.(old, now)
    if (rule) rules.push(rule)
    else if (site && old.address && !now.address) gone.push(`The site no longer has: ${old.address}`)
    else plain.push(page)
  }
  const [first, ...others] = plain
  const advice = [
    asList(rules),
    asList(gone),
    first && withoutGenerator(first),
    others.length > 0 && `Do the same for ${counted(others.length, 'more page')}.`,
  ]
  return advice.filter(Boolean).join('\n') || undefined
}
