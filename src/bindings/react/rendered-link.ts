import { useState } from 'react'
import { routeOf } from '../../store/links.js'

/**
 * The address may change first, as on Back, while the router shows the old page until the new one has loaded. That page
 * keeps its own link. `path` is the router's, and the caller renders before the pages do.
 */
export function useLinkToRender(path: string): () => string | undefined {
  const [page] = useState(() => ({
    path,
    link: globalThis.window ? location.href : '',
    linkToRender(): string | undefined {
      if (routeOf(page.link) !== routeOf(location.href)) return page.link
      page.link = location.href
      return undefined
    },
  }))
  if (globalThis.window && path !== page.path) {
    page.path = path
    page.link = location.href
  }
  return page.linkToRender
}
