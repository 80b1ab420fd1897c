import { describe, test } from 'vitest'
import { runApp } from './apps.js'
import { IN_DEVELOPMENT, SVELTEKIT } from './examples.js'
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

  test("SvelteKit's own copy of the address follows a set, Back and Forward", async () => {
    await page.visit('where')
    for (const number of [2, 3]) {
      await page.click('#next')
      await tab.text('output').toBe(`#?page=${number}`)
    }
    await tab.back()
    await tab.text('output').toBe('#?page=2')
    await tab.forward()
    await tab.text('output').toBe('#?page=3')
  })
}

const production = { build: 'vite build', start: 'node build' }

describe('production', () => scenarios({ ...SVELTEKIT, app: runApp('sveltekit', production), more }))

describe('development', () => {
  const app = runApp('sveltekit', { start: 'vite dev --host $HOST --port $PORT' })
  scenarios({ ...SVELTEKIT, ...IN_DEVELOPMENT, app, more })
})

describe('version 3', () => {
  scenarios({
    ...SVELTEKIT,
    app: runApp('sveltekit', { ...production, majors: 'newer' }),
    more,
    browsers: ['chromium'],
  })
})
