import { describe, test } from 'vitest'
import { runApp } from './apps.js'
import { scenarios } from './scenarios.js'

function more(tab, page) {
  test('shallow routing keeps the state', async () => {
    await page.open('page=2')
    await page.type('owl')
    await page.shows({ q: 'owl', page: 2 }, 'page=2&q=owl')
    await page.click('#shallow')
    await page.keeps({ q: 'owl', page: 2 }, 'page=2&q=owl')
    await page.type('wren')
    await page.shows({ q: 'wren', page: 2 }, 'page=2&q=wren')
    await tab.back()
    await page.shows({ q: 'owl', page: 2 }, 'page=2&q=owl')
  })
}

const production = { build: 'vite build', start: 'node build' }

describe('production', () => scenarios({ app: runApp('sveltekit', production), more }))

describe('development', () => {
  const app = runApp('sveltekit', { start: 'vite dev --host $HOST --port $PORT' })
  scenarios({ app, more, browsers: ['chromium'] })
})

describe('version 3', () => {
  scenarios({ app: runApp('sveltekit', { ...production, majors: 'newer' }), more, browsers: ['chromium'] })
})
