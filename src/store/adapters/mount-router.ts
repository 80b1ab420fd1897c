import { addressOf } from '../address.js'
import { clickedLink } from '../anchors/clicks.js'
import { mount } from './mount.js'
import { pageAdapter } from './page.js'
import { type Router, routerAdapter } from './router.js'

/** Lets `router` serve all that was given no adapter, and returns the way to stop. */
export function mountRouter(router: Router): () => void {
  // A write that is still waiting would be lost to the link's navigation, or would cancel it.
  const writeBeforeLink = (event: MouseEvent): void => {
    if (clickedLink(event)) addressOf(pageAdapter).writeNow()
  }
  addEventListener('click', writeBeforeLink, true)
  const unmount = mount(routerAdapter(router))
  return () => {
    removeEventListener('click', writeBeforeLink, true)
    unmount()
  }
}
