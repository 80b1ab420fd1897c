import { trimLink } from '../../base/trim-link.js'
import { isServed, type LinkKind } from '../formats/page.js'
import type { Publisher } from '../publishers/publisher.js'
import type { Lookup } from '../workspace/lookup.js'
import type { SourceFile } from '../workspace/sources.js'
import { addressOf, belowSite, isRelative } from './address.js'
import type { PageLink } from './link.js'

/** What the URL parser drops, or reads as `/`. */
const UNTIDY = /[\0- \\]/
/** A template's placeholder, which is filled in before the link is followed. */
const PLACEHOLDER =
  /\{\{|\{%|<[%<]|<\?|\$\{|^\$[A-Z_]{3,}\b|%[A-Z]+_[A-Z_]+%|%[a-z]{3,}\.[\w.]+%|^\.\.\.$|^@:\w+\(/
const EXTERNAL: Lookup = { status: 'external' }
const FILLED_IN_LATER: Lookup = { status: 'unchecked', reason: 'A template fills in the link' }

/** Where a link stands. */
export interface LinkOrigin {
  source: SourceFile
  publisher: Publisher
  /** The site's address. */
  url: URL | undefined
  /** The address that the page's `<base>` gives. */
  base: URL | undefined
}

function tidy(href: string, isOnServer: boolean): string {
  const bare = trimLink(href).replace(/[\t\n\r]/g, '')
  return isOnServer ? bare.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/')) : bare
}

/** `/style.css` on a site at `/docs/` is another site's file, unless this one has it and the path was forgotten. */
function besideSite(href: string, lookup: Lookup, { pathname }: URL): Lookup {
  if (lookup.status !== 'found' || !/^\/[^?#]/.test(href)) return EXTERNAL
  return {
    status: 'dead',
    message: `${href.replace(/[?#].*/s, '')} is outside the site, which is under ${pathname}`,
    suggestion: pathname + href.slice(1),
  }
}

/** Finds what a link's path reaches. Its fragment is left to the rules. */
export function resolveLink(
  href: string,
  kind: LinkKind,
  { source, publisher, url, base }: LinkOrigin,
): PageLink {
  const isOnServer = isServed(source.syntax)
  const filledIn =
    kind === 'template' || href.startsWith('{') ? publisher.addressIn?.(href, source) : undefined
  const spelled = filledIn ?? (UNTIDY.test(href) ? tidy(href, isOnServer) : href)
  const address = kind === 'undefined-reference' ? undefined : addressOf(spelled, base, url)
  if (!address) return { href, kind, source, path: '', fragment: '', lookup: EXTERNAL, verdict: undefined }

  const isFromHost = url && !base && address.path.startsWith('/') && isRelative(spelled)
  const pathOnSite = isFromHost ? belowSite(address.path, url) : address.path
  const path = pathOnSite ?? address.path
  let lookup = publisher.locate(
    { href, kind, path, query: address.query, fragment: address.fragment },
    source,
  )
  if (url && pathOnSite === undefined && isOnServer) lookup = besideSite(href, lookup, url)
  else if (
    lookup.status === 'found'
      ? address.fragment.includes('{{') && !isOnServer
      : filledIn === undefined && PLACEHOLDER.test(href)
  )
    lookup = FILLED_IN_LATER
  // In a style sheet, `font.eot?#iefix` and `font.svg#Name` speak to old browsers.
  const own = kind === 'css' && path !== '' ? '' : address.fragment
  const fragment = (lookup.status === 'found' ? lookup.fragment : undefined) ?? own
  return { href, kind, source, path, fragment, lookup, verdict: undefined }
}
