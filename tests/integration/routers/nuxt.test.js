import { describe } from 'vitest'
import { runApp } from './apps.js'
import { NUXT } from './examples.js'
import { scenarios } from './scenarios.js'

describe('production', () => {
  scenarios({ ...NUXT, app: runApp('nuxt', { build: 'nuxt build', start: 'node .output/server/index.mjs' }) })
})

describe('development', () => {
  scenarios({ ...NUXT, app: runApp('nuxt', { start: 'nuxt dev --no-fork' }), browsers: ['chromium'] })
})
