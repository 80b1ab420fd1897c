import { describe } from 'vitest'
import { runViteApp } from './apps.js'
import { scenarios } from './scenarios.js'

describe.each(['history', 'hash'])('%s mode', (mode) => {
  scenarios(runViteApp('tanstack-router', { isHashMode: mode === 'hash' }))
})
