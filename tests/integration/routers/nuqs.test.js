// The activities on nuqs, in the same apps. Those that it survives are run here, and hpurl has to survive them all.
import { beforeAll, describe, test } from 'vitest'
import { ACTIVITIES, DEPARTURES, ORDERS } from './activities.js'
import { runApp, runViteApp } from './apps.js'
import { DATA_ROUTER, NEXT_APP, NEXT_PAGES, TANSTACK_ROUTER } from './examples.js'
import { installOnNuqs, ON_NUQS } from './install.js'
import { onlyScenarios } from './tabs.js'

beforeAll(installOnNuqs)

/** A race that nuqs loses now and then is no fault of hpurl's. */
const AT_ITS_BEST = { retry: 2 }

/** `loses` names an activity, or an activity in one order. */
function onNuqs({ does, ...example }, loses) {
  onlyScenarios({ ...example, isInSearch: true, browsers: ['chromium'] }, (tab, page) => {
    // nuqs keeps its state where an old bookmark has it, so it has nothing to adopt.
    for (const name of does.filter((each) => each !== 'adopt' && !loses.includes(each))) {
      if (name in DEPARTURES) DEPARTURES[name](tab, page)
      else {
        const orders = Object.keys(ORDERS).filter((order) => !loses.includes(`${name} ${order}`))
        test.each(orders)(`${name} %s`, async (order) => {
          await page.open('page=2&q=owl')
          await ORDERS[order](tab, page, ACTIVITIES[name])
        })
      }
    }
  })
}

describe('React Router', AT_ITS_BEST, () => {
  // nuqs writes around this router, whose next navigation brings back the search from before the set.
  const afterSets = ['after a set', 'while a set waits', 'with a set in its midst']
  const loses = [
    'searchLink',
    'redirect',
    'fetcher',
    ...afterSets.flatMap((order) => [`search ${order}`, `post ${order}`]),
  ]
  onNuqs({ ...runViteApp('react-router', { majors: ON_NUQS }), ...DATA_ROUTER }, loses)
})

describe('TanStack Router', AT_ITS_BEST, () => {
  onNuqs({ ...runViteApp('tanstack-router', { majors: ON_NUQS }), ...TANSTACK_ROUTER }, [
    'searchLink',
    'debounced',
    'prompt',
  ])
})

describe('Next', AT_ITS_BEST, () => {
  const app = runApp('next', { build: 'next build', start: 'next start --hostname $HOST', majors: ON_NUQS })
  const overlaps = ['search while a set waits', 'search with a set in its midst', 'debounced', 'pending']
  describe('App Router', () => onNuqs({ app, ...NEXT_APP }, [...overlaps, 'searchLink', 'redirect', 'bare']))
  describe('Pages Router', () => onNuqs({ app, ...NEXT_PAGES }, [...overlaps, 'searchLink', 'refresh']))
})
