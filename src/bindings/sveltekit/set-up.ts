import { VERSION } from '@sveltejs/kit'
import { onDestroy } from 'svelte'
import { toStore } from 'svelte/store'
import { afterNavigate, goto } from '$app/navigation'
import { navigating, page } from '$app/state'
import { split } from '../../core/link.js'
import type { HistoryMode } from '../../store/adapter.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { pageAdapter } from '../../store/adapters/page.js'
import type { Router } from '../../store/adapters/router.js'
import { createListeners } from '../../store/listeners.js'

/** Version 3 renamed them. */
const quietly = (mode: HistoryMode): object =>
  VERSION.startsWith('2.')
    ? { replaceState: mode === 'replace', noScroll: true, keepFocus: true }
    : { replace: mode === 'replace', reset: false }

/** Shallow routing's `pushState('', …)` means "this address", but drops its fragment. */
function restoreFragment(): void {
  const { base, query } = split(page.url)
  if (query && location.href === base && !navigating.type) pageAdapter.writeNow?.(page.url.href, 'replace')
}

/**
 * Makes every store write through SvelteKit's router. Call it once, in the script of the root layout.
 *
 * @example
 * setUpHashParams()
 */
export function setUpHashParams(): void {
  if (!globalThis.window) return
  const listeners = createListeners()
  let hasStarted = false
  let ours = 0

  const router: Router = {
    async navigate(link, mode) {
      ours++
      await goto(link, { ...quietly(mode), state: page.state }).finally(() => ours--)
      return page.url.href === link
    },
    subscribe: listeners.subscribe,
    // `goto` shows in `navigating` only after some promises of its own.
    catchUp: () => new Promise((resolve) => setTimeout(resolve)),
    isBusy: () => !hasStarted || (ours === 0 && navigating.type !== null),
  }

  afterNavigate(() => {
    hasStarted = true
    listeners.notify()
  })
  const changes = toStore(() => [page.url, page.state, navigating.type])
  onDestroy(
    changes.subscribe(() => {
      if (hasStarted) restoreFragment()
      listeners.notify()
    }),
  )
  onDestroy(mountRouter(router))
}
