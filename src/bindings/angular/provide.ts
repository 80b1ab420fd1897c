import { Location, ViewportScroller } from '@angular/common'
import {
  DestroyRef,
  type EnvironmentProviders,
  inject,
  makeEnvironmentProviders,
  provideEnvironmentInitializer,
} from '@angular/core'
import { Router, UrlSerializer } from '@angular/router'
import { cut } from '../../core/link.js'
import type { AnyView } from '../../schema/view.js'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { adopt } from '../../store/adoption.js'
import { stopAll } from '../../store/listeners.js'
import { ADAPTER } from './adapter-token.js'
import { routerOf } from './router.js'
import { keepSpelling } from './spelling.js'

/** Angular takes the whole fragment for an id, so it would find no `notes?q=owl` and stay put on a new page. */
const scrollWithoutParameters = (scroller: ViewportScroller): (() => void) =>
  wrapMethod(scroller, 'scrollToAnchor', (scrollToAnchor, fragment, options) => {
    const [id] = cut(fragment, '?')
    return id ? scrollToAnchor(id, options) : scroller.scrollToPosition([0, 0], options)
  })

function mountAngularRouter(): () => void {
  const location = inject(Location)
  const isHashMode = location.prepareExternalUrl('/').includes('#')
  const stopSpelling = keepSpelling(inject(UrlSerializer), isHashMode)
  if (!globalThis.window) return stopSpelling
  return stopAll(
    stopSpelling,
    scrollWithoutParameters(inject(ViewportScroller)),
    mountRouter(routerOf(inject(Router), location, isHashMode)),
  )
}

/**
 * Makes every store write through Angular's router, with the path strategy or the hash strategy. List it beside
 * `provideRouter`. For tests it takes an adapter in the router's place.
 *
 * @example
 * import { provideRouter } from '@angular/router'
 * const providers = [provideRouter([]), provideHashParams()]
 */
export function provideHashParams(options?: {
  /** Views whose keys move from an old `?q=owl` to the fragment, before the router or any component reads. */
  adopt?: readonly AnyView[] | undefined
  adapter?: Adapter | undefined
}): EnvironmentProviders {
  const { adapter, adopt: views } = options ?? {}
  return makeEnvironmentProviders([
    { provide: ADAPTER, useValue: adapter },
    provideEnvironmentInitializer(() => {
      inject(DestroyRef).onDestroy(adapter ? mount(adapter) : mountAngularRouter())
      if (views) adopt(views, adapter)
    }),
  ])
}
