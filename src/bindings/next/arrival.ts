import { clickedLink } from '../../store/anchors/clicks.js'

/**
 * Next renders a page before it changes the address, and tells nobody the fragment that is coming. A new page
 * must not start from the old page's state, so it gets the clicked link's, or none.
 */
export interface Arrival {
  /** The path that Next is rendering, without its base path. */
  rendering(path: string): void
  /** Next has shown that path, and has changed the address. */
  shown(path: string): void
  link(): string | undefined
  watchClicks(): () => void
}

export function createArrival(): Arrival {
  let coming: string | undefined
  let last: { path: string; inAddress: string } | undefined
  let clicked: string | undefined
  const onClick = (event: MouseEvent): void => {
    clicked = clickedLink(event)
  }

  return {
    rendering(path) {
      coming = path
    },
    shown(path) {
      if (path !== last?.path) clicked = undefined
      last = { path, inAddress: location.pathname }
    },
    link() {
      // After Back the address is already the new page's.
      if (!coming || coming === last?.path || location.pathname !== last?.inAddress) return undefined
      const basePath = last.inAddress.slice(0, -last.path.length)
      return clicked && new URL(clicked).pathname === basePath + coming ? clicked : ''
    },
    watchClicks() {
      addEventListener('click', onClick, true)
      return () => removeEventListener('click', onClick, true)
    },
  }
}
