import { describe, test } from 'vitest'
import { runViteAppWithSettings } from './apps.js'
import { ANGULAR } from './examples.js'
import { onlyScenarios, scenarios } from './scenarios.js'

const withSettings = runViteAppWithSettings('angular')

describe.each(['history', 'hash'])('%s mode', (mode) => {
  scenarios({
    ...withSettings({ mode }),
    ...ANGULAR,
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
