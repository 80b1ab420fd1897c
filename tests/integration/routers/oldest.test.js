// The lowest version of each router that the manual names.
import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { runApp, runViteApp } from './apps.js'
import {
  ANGULAR,
  DATA_ROUTER,
  NEXT_APP,
  NEXT_PAGES,
  NUXT,
  SOLID_ROUTER,
  SVELTEKIT,
  TANSTACK_ROUTER,
  VUE_ROUTER,
} from './examples.js'
import { installWorkspace, VERSIONS } from './install.js'
import { scenarios } from './scenarios.js'

const browsers = ['chromium']

test('the manual names these versions', () => {
  const manual = readFileSync('docs/routers.md', 'utf8')
  const routers = [...Object.values(VERSIONS.oldest), VERSIONS['oldest-sveltekit'].sveltekit]
  for (const [router] of routers) expect(manual).toContain(`\`${router}\``)
})

describe('oldest', () => {
  const majors = 'oldest'
  beforeAll(() => installWorkspace(majors))

  describe.each([
    ['angular', ANGULAR],
    ['react-router', DATA_ROUTER],
    ['solid', SOLID_ROUTER],
    ['tanstack-router', TANSTACK_ROUTER],
    ['vue-router', VUE_ROUTER],
  ])('%s', (folder, example) => scenarios({ ...runViteApp(folder, { majors }), ...example, browsers }))

  describe('next', () => {
    const app = runApp('next', { build: 'next build', start: 'next start --hostname $HOST', majors })
    describe('App Router', () => scenarios({ app, ...NEXT_APP, browsers }))
    describe('Pages Router', () => scenarios({ app, ...NEXT_PAGES, browsers }))
  })

  describe('nuxt', () => {
    const app = runApp('nuxt', { build: 'nuxt build', start: 'node .output/server/index.mjs', majors })
    scenarios({ app, ...NUXT, browsers })
  })
})

describe('oldest sveltekit', () => {
  const majors = 'oldest-sveltekit'
  beforeAll(() => installWorkspace(majors))
  const app = runApp('sveltekit', { build: 'vite build', start: 'node build', majors })
  scenarios({ app, ...SVELTEKIT, browsers })
})
