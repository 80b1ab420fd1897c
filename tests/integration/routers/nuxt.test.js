import { describe } from 'vitest'
import { runApp } from './apps.js'
import { IN_DEVELOPMENT, NUXT } from './examples.js'
import { scenarios } from './scenarios.js'

describe('production', () => {
  scenarios({ ...NUXT, app: runApp('nuxt', { build: 'nuxt build', start: 'node .output/server/index.mjs' }) })
})

describe('development', () => {
  scenarios({ ...NUXT, ...IN_DEVELOPMENT, app: runApp('nuxt', { start: 'nuxt dev --no-fork' }) })
})
