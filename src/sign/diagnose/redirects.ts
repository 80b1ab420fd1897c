// What a site's own redirect does to an address. The browser carries the fragment along.
import { urlOf } from '../signable.js'
import type { Repair } from './damage.js'

const toggleSlash = (url: URL): void => {
  url.pathname = url.pathname.endsWith('/') ? url.pathname.slice(0, -1) : `${url.pathname}/`
}

const toggleWww = (url: URL): void => {
  url.hostname = url.hostname.startsWith('www.') ? url.hostname.slice('www.'.length) : `www.${url.hostname}`
}

const undoHttps = (url: URL): void => {
  if (url.protocol === 'https:') url.protocol = 'http:'
}

export const redirected: Repair = {
  kind: 'redirected',
  // Nothing in an address shows that it was redirected.
  mend: (link) => link,
  *guess(link) {
    let addresses = urlOf(link) ? [link] : []
    for (const undo of [toggleSlash, toggleWww, undoHttps]) {
      const undone = addresses.map((address) => {
        const url = new URL(address)
        undo(url)
        return url.href
      })
      yield* undone
      addresses = [...addresses, ...undone]
    }
  },
}
