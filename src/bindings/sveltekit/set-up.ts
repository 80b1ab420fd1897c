import { onDestroy } from 'svelte'
import { afterNavigate, beforeNavigate } from '$app/navigation'
import type { AnyView } from '../../schema/view.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import type { Announce, Cause } from '../../store/adapters/router.js'
import { adopt } from '../../store/adoption.js'
import { createListeners } from '../../store/listeners.js'
import { followTraversals, navigateQuietly } from './internals.js'

/** SvelteKit drops the `?` of `goto('?')`, which then looks like a call for the bare page. */
const CAUSES: Record<string, Cause> = { form: 'form', goto: 'call' }

/**
 * Makes every store work with SvelteKit's router. Call it once, in the script of the root layout.
 *
 * @example
 * setUpHashParams()
 */
export function setUpHashParams(options?: {
  /** Views whose keys move from an old `?q=owl` to the fragment, before any page reads. */
  adopt?: readonly AnyView[] | undefined
}): void {
  if (!globalThis.window) return
  const listeners = createListeners()
  let announce: Announce | undefined
  /** The navigation under way, which at first is the one that opens the page. */
  let navigation: object | undefined = {}

  const end = (): void => {
    navigation = undefined
    listeners.notify()
  }
  beforeNavigate((begun) => {
    if (begun.willUnload) return
    navigation = begun
    if (begun.type !== 'popstate') announce?.(CAUSES[begun.type] ?? 'unknown')
    listeners.notify()
    begun.complete.catch(() => navigation === begun && end())
  })
  afterNavigate(end)

  onDestroy(followTraversals(() => navigation !== undefined))
  onDestroy(
    mountRouter({
      navigate: navigateQuietly,
      subscribe: listeners.subscribe,
      isBusy: () => navigation !== undefined,
      allowsNativePush: true,
      // Shallow routing's `pushState('', …)` means "this address", but drops its fragment.
      unannounced: 'search',
      watch(listener) {
        announce = listener
        return () => {
          announce = undefined
        }
      },
    }),
  )
  if (options?.adopt) adopt(options.adopt)
}
