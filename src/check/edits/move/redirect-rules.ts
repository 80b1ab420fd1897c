// The rules in a site's `_redirects` that lead to a page whose address changes.
import type { OpenSite } from '../../publishers/site/open-site.js'
import type { Entry } from '../../workspace/entry.js'
import type { TextEdit } from '../text-file.js'
import { bareAddress } from './redirects.js'

const RULE = /^[ \t]*([^\s#]\S*)[ \t]+(\/[^\s?#]*)/dgm

/** The file that the site takes to its host. Under a base path it is not at the host's top, where it is read. */
export function rulesOf({ site }: OpenSite): Entry | undefined {
  const sitemap = site.sitemap()
  const copied = sitemap.at('/_redirects')
  return copied.status === 'found' && sitemap.hosting.base === '/' ? copied.entry : undefined
}

/** A rule that would then lead to itself is left. */
export function ruleEdits(text: string, readdressed: (address: string) => string | undefined): TextEdit[] {
  return [...text.matchAll(RULE)].flatMap(({ 1: from = '', 2: before = '', indices }) => {
    const after = readdressed(before)
    if (!after || bareAddress(after) === bareAddress(from) || /[^\w/.~-]/.test(after)) return []
    return { at: indices?.[2]?.[0] as number, before, after }
  })
}
