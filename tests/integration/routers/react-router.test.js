import { describe, test } from 'vitest'
import { runViteAppWithSettings } from './apps.js'
import { DATA_ROUTER, DECLARATIVE_ROUTER } from './examples.js'
import { onlyScenarios, scenarios } from './scenarios.js'

const withSettings = runViteAppWithSettings('react-router')

describe.each(['history', 'hash'])('%s mode', (mode) => {
  describe('data router', () => scenarios({ ...withSettings({ mode }), ...DATA_ROUTER }))
  describe('declarative router', () => {
    scenarios({ ...withSettings({ mode, router: 'declarative' }), ...DECLARATIVE_ROUTER })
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

describe('version 8', () => {
  const example = runViteAppWithSettings('react-router', { majors: 'newer' })()
  scenarios({ ...example, ...DATA_ROUTER, browsers: ['chromium'] })
})
