import { isRelative, resolveUrl } from '../graph/address.js'
import type { Graph } from '../graph/graph.js'
import type { PageLink } from '../graph/link.js'
import type { Signed } from './signatures.js'

const SIGNED = /#.*[?&](\$|%24)=/

/** A relative link has no whole address unless the site's is given. */
function wholeAddress({ href, source }: PageLink, graph: Graph): string | undefined {
  if (!isRelative(href)) return href.replace(/^\/\//, 'https://')
  const from = graph.addressOf(source)
  return from && resolveUrl(href, from)?.href
}

/** The addresses that an online checker could ask for, each once, sorted. */
export function outsideLinks(links: PageLink[], graph: Graph): string[] {
  const addresses = links.flatMap(
    (link) => (link.lookup.status === 'external' && wholeAddress(link, graph)) || [],
  )
  return [...new Set(addresses)].filter((address) => /^(https?|ftps?):\/\//i.test(address)).sort()
}

export const signedLinks = (links: PageLink[], graph: Graph): Signed[] =>
  links.flatMap((link) => {
    const url = SIGNED.test(link.href) && wholeAddress(link, graph)
    return url ? { link, url } : []
  })
