// A link may start from another place than the configuration shows.
import { isThere, type Lookup } from '../workspace/lookup.js'
import type { Sitemap } from './site/sitemap.js'

export const BASE_TAG = /<base\s[^<>]*href/
/** As in `/project/latest/`. */
const MAX_STEPS = 2

/** For a site whose address is not in its configuration: a path that reaches a page without its first steps. */
export function underOtherBase(path: string, map: Sitemap): Lookup | undefined {
  const steps = path.startsWith('/') ? path.split(/(?=\/.)/) : []
  const rests = steps.slice(1, MAX_STEPS + 1).map((_, at) => steps.slice(at + 1).join(''))
  const reaches = (rest: string) =>
    !/^\/index\b/.test(rest) && isThere(map.followInSite({ href: rest, path: rest }, map.project))
  return !map.isAmongSources(`${steps[0]}/any/`) && rests.some(reaches)
    ? { status: 'unchecked', reason: 'The site may be published under the folder that the link starts with' }
    : undefined
}

/** For a site with a `<base>` in some layout: a relative path that reaches a page from the top. */
export const fromBaseTag = (path: string, map: Sitemap): Lookup | undefined =>
  path[0] !== '/' && isThere(map.followInSite({ href: path, path: `/${path}` }, map.project))
    ? { status: 'unchecked', reason: 'A layout may have the link start at the top of the site' }
    : undefined
