import { HpurlError } from '../../base/error.js'
import type { SourceFile } from '../workspace/sources.js'

const HAS_HOST_OR_SCHEME = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i
/** Stands in for the site's address when none is given. */
const NOWHERE = new URL('https://site.invalid/')

/** A link within the site. Its path is empty, relative to the file, or starts with `/` at the site's top. */
export interface SiteAddress {
  path: string
  query: string
  fragment: string
}

export function siteUrl(site: string): URL {
  const url = URL.canParse(site) ? new URL(site) : undefined
  if (!url?.host)
    throw new HpurlError(
      'INVALID_OPTION',
      `The site "${site}" is not a URL such as https://example.com/docs/`,
    )
  return new URL(url.pathname.replace(/\/?(index\.html)?$/, '/'), url)
}

/** The address that a file has on the site. */
export const urlOf = ({ file, top }: SourceFile, site = NOWHERE): URL =>
  new URL(file.pathFrom(top).split('/').map(encodeURIComponent).join('/'), site)

export const resolveUrl = (href: string, base?: URL): URL | undefined =>
  URL.canParse(href, base) ? new URL(href, base) : undefined

function cutAddress(href: string): SiteAddress {
  const hash = href.indexOf('#')
  const beforeHash = hash < 0 ? href : href.slice(0, hash)
  const question = beforeHash.indexOf('?')
  return {
    path: question < 0 ? beforeHash : beforeHash.slice(0, question),
    query: question < 0 ? '' : beforeHash.slice(question),
    fragment: hash < 0 ? '' : href.slice(hash + 1),
  }
}

/** A path on the site's host, as a path from the site's top; nothing if it lies beside the site. */
export function belowSite(path: string, { pathname } = NOWHERE): string | undefined {
  return `${path}/`.startsWith(pathname) ? path.slice(pathname.length - 1) || '/' : undefined
}

/** Nothing for a link that leaves the site. The site is the same under `http` and `https`. */
export function addressOf(href: string, base: URL | undefined, site = NOWHERE): SiteAddress | undefined {
  if (!base && !HAS_HOST_OR_SCHEME.test(href)) return cutAddress(href)
  if (!base && site === NOWHERE) return undefined
  const url = resolveUrl(href, base ?? site)
  const isOnHost = url?.host === site.host && /^https?:$/.test(url.protocol)
  const path = isOnHost ? belowSite(url.pathname, site) : undefined
  return path ? { ...cutAddress(href), path } : undefined
}

export const isRelative = (href: string): boolean => !HAS_HOST_OR_SCHEME.test(href)
