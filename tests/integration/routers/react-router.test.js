import { describe, expect, test } from 'vitest'
import { runViteAppWithSettings } from './apps.js'
import { DATA_ROUTER, DECLARATIVE_ROUTER } from './examples.js'
import { onlyScenarios, scenarios } from './scenarios.js'

const withSettings = runViteAppWithSettings('react-router')

describe.each(['history', 'hash'])('%s mode', (mode) => {
  describe('data router', () => scenarios({ ...withSettings({ mode }), ...DATA_ROUTER }))
  describe('declarative router', () => {
    scenarios({
      ...withSettings({ mode, router: 'declarative' }),
      ...DECLARATIVE_ROUTER,
      browsers: ['chromium'],
    })
  })
})

describe.each(['data', 'declarative'])('a %s router that drops the final slash of the address', (router) => {
  onlyScenarios({ ...withSettings({ router, basename: '/birds' }), browsers: ['chromium'] }, (tab, page) => {
    test('a bookmark is adopted, and typing is followed', async () => {
      await page.visit('?q=owl')
      await page.keeps({ q: 'owl' }, 'q=owl')
      await page.visit('')
      await tab.page.type('#q', 'hawk')
      await page.keeps({ q: 'hawk' }, 'q=hawk')
    })
  })
})

describe('with the Navigation API', () => {
  onlyScenarios({ ...withSettings(), browsers: ['chromium'] }, (tab, page) => {
    test('a Back that a blocker refuses keeps a waiting set', async () => {
      await page.open('q=owl')
      await page.click('#next')
      await page.keeps({ q: 'owl', page: 2 }, 'q=owl&page=2')
      await page.click('#lock')
      await tab.run(() => {
        // In the task of the move, so that the debounce cannot end first.
        navigation.addEventListener('navigate', () => document.getElementById('later').click(), {
          once: true,
        })
        history.back()
      })
      await page.keeps({ q: 'owl+', page: 2 }, 'q=owl%2B&page=2')
    })
  })
})

describe('as the document unloads', () => {
  onlyScenarios(withSettings(), (tab, page) => {
    async function setAndLeave(leave) {
      await page.open('q=owl')
      await tab.run((how) => {
        window.isOld = true
        // Keeps the page from the back-forward cache, where Puppeteer loses track of Firefox.
        addEventListener('unload', () => {})
        setTimeout(() => {
          document.getElementById('later').click()
          location[how]('about')
        })
      }, leave)
      await expect.poll(() => tab.run(() => !window.isOld).catch(() => false), { timeout: 30_000 }).toBe(true)
      await page.isReady()
    }

    test('a waiting set is written, so Back finds it', async () => {
      await setAndLeave('assign')
      await tab.back()
      const path = () => tab.run(() => location.pathname).catch(() => undefined)
      await expect.poll(path, { timeout: 30_000 }).toBe('/birds/')
      await page.shows({ q: 'owl+' }, 'q=owl%2B')
    })

    // The other browsers have chosen the address to reload before they tell the page.
    if (tab.name === 'firefox') {
      test("a script's reload finds it", async () => {
        await setAndLeave('reload')
        await page.shows({ q: 'owl+' }, 'q=owl%2B')
      })
    }
  })
})

describe('version 8', () => {
  const example = runViteAppWithSettings('react-router', { majors: 'newer' })()
  scenarios({ ...example, ...DATA_ROUTER, browsers: ['chromium'] })
})
