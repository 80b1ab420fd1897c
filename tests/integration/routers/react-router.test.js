import { describe } from 'vitest'
import { runViteApp } from './apps.js'
import { scenarios } from './scenarios.js'

describe.each(['history', 'hash'])('%s mode', (mode) => {
  const isHashMode = mode === 'hash'

  describe('data router', () => scenarios(runViteApp('react-router', { isHashMode })))

  describe('declarative router', () => {
    const example = runViteApp('react-router', { isHashMode, env: { VITE_ROUTER: 'declarative' } })
    scenarios({ ...example, refreshes: [], blocks: 'nothing' })
  })
})

describe('version 8', () => {
  scenarios({ ...runViteApp('react-router', { majors: 'newer' }), browsers: ['chromium'] })
})
