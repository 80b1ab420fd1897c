import { describe, test } from 'vitest'
import { runViteApp } from './apps.js'
import { onlyScenarios, scenarios } from './scenarios.js'

describe.each(['history', 'hash'])('%s mode', (mode) => {
  const isHashMode = mode === 'hash'

  describe('data router', () => scenarios(runViteApp('react-router', { isHashMode })))

  describe('declarative router', () => {
    const example = runViteApp('react-router', { isHashMode, env: { VITE_ROUTER: 'declarative' } })
    scenarios({ ...example, refreshes: [], blocks: 'nothing' })
  })
})

describe.each(['data', 'declarative'])('a %s router that drops the final slash of the address', (router) => {
  const example = runViteApp('react-router', { env: { VITE_ROUTER: router, VITE_BASENAME: '/birds' } })
  onlyScenarios({ ...example, browsers: ['chromium'] }, (tab, page) => {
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
  scenarios({ ...runViteApp('react-router', { majors: 'newer' }), browsers: ['chromium'] })
})
