import { thisPage } from './page.js'

/** A key of `history.state` that shows each router, and the export that serves it. */
const ROUTERS = [
  [/^__NA$/, 'Next', "HashParamsProvider from 'hpurl/next'"],
  [/^__N$/, 'Next', "HashParamsProvider from 'hpurl/next/pages'"],
  [/^idx$/, 'React Router', "HashParamsProvider from 'hpurl/react-router'"],
  [/^__TSR_/, 'TanStack Router', "HashParamsProvider from 'hpurl/tanstack-router'"],
  [/^replaced$/, 'Vue Router', "hashParamsPlugin from 'hpurl/vue'"],
  [/^sveltekit:/, 'SvelteKit', "setUpHashParams from 'hpurl/sveltekit'"],
  [/^navigationId$/, 'Angular', "provideHashParams from 'hpurl/angular'"],
  [/^_depth$/, 'Solid Router', "HashParamsProvider from 'hpurl/solid'"],
] as const

/** A child's effect may write just before its provider mounts. */
const MOUNT_TIME = 50

let hasWarned = false

/** Says once that writes go around a router, which will undo them sooner or later. */
export function warnOfBypassedRouter(): void {
  if (hasWarned || thisPage.mounted.length || !globalThis.window) return
  const keys = Object.keys(history.state ?? {})
  const found = ROUTERS.find(([mark]) => keys.some((key) => mark.test(key)))
  if (!found) return
  const [, router, remedy] = found
  setTimeout(() => {
    if (hasWarned || thisPage.mounted.length) return
    hasWarned = true
    console.warn(`hpurl: this page runs ${router}, which can undo state written around it. Add ${remedy}.`)
  }, MOUNT_TIME)
}
