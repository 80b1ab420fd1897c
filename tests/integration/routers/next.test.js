import { describe } from 'vitest'
import { runApp } from './apps.js'
import { scenarios } from './scenarios.js'

const MODES = {
  production: { build: 'next build', start: 'next start --hostname $HOST' },
  development: { start: 'next dev --hostname $HOST', browsers: ['chromium'] },
}

describe.each(Object.keys(MODES))('%s', (mode) => {
  const { browsers, ...commands } = MODES[mode]
  const example = { app: runApp('next', commands), blocks: 'links', browsers }

  describe('App Router', () => scenarios({ ...example, refreshes: ['#refresh', '#save'] }))
  describe('Pages Router', () => scenarios({ ...example, path: '/classic' }))
})
