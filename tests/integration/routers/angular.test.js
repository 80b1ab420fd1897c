import { describe, test } from 'vitest'
import { runViteAppWithSettings } from './apps.js'
import { onlyScenarios, scenarios } from './scenarios.js'

const does = [
  'search',
  'searchLink',
  'debounced',
  'bare',
  'adopt',
  'refresh',
  'pending',
  'post',
  'redirect',
  'prompt',
]
const withSettings = runViteAppWithSettings('angular')

describe.each(['history', 'hash'])('%s mode', (mode) => {
  scenarios({
    ...withSettings({ mode }),
    does,
    // `canDeactivate` is not asked while the route stays the same.
    blocks: 'links',
    more(tab, page) {
      test('a push that only drops the fragment adds an entry', async () => {
        await page.open('q=owl')
        await page.click('#restart')
        await page.shows({}, '')
        await tab.back()
        await page.shows({ q: 'owl' }, 'q=owl')
      })
    },
  })
})

describe('hash mode with a <base>, as the Angular CLI makes it', () => {
  onlyScenarios({ ...withSettings({ mode: 'hash', base: 'kept' }), browsers: ['chromium'] }, (tab, page) => {
    test('a bookmark is adopted, and a push can be undone', async () => {
      await page.visit('?q=owl&lang=fi')
      await page.keeps({ q: 'owl' }, 'q=owl')
      await page.click('#next')
      await page.keeps({ q: 'owl', page: 2 }, 'q=owl&page=2')
      await tab.back()
      await page.keeps({ q: 'owl' }, 'q=owl')
    })
  })
})
