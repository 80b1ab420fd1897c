import { describe } from 'vitest'
import { runApp } from './apps.js'
import { scenarios } from './scenarios.js'

describe('production', () => {
  scenarios({ app: runApp('nuxt', { build: 'nuxt build', start: 'node .output/server/index.mjs' }) })
})

describe('development', () => {
  scenarios({ app: runApp('nuxt', { start: 'nuxt dev --no-fork' }), browsers: ['chromium'] })
})
