import { describe, test } from 'vitest'
import { runApp } from './apps.js'
import { IN_DEVELOPMENT, NEXT_APP, NEXT_PAGES } from './examples.js'
import { scenarios } from './scenarios.js'
import { typingInSafari } from './typing.js'

/** Next reads a static page's search by a navigation of its own, to the address that the page was opened with. */
function onStaticPage(tab, page) {
  test('a token stays gone, and a bookmark adopted, on a static page with a search', async () => {
    await page.visit('/about?q=owl&lang=fi#?token=T')
    await tab.text('#token').toBe('T')
    await page.keeps({ q: 'owl' }, 'q=owl')
    // Next's own `<Link href="#notes">` gets the search on the client alone, and development mode says so.
    await tab.run(() => {
      const isOfLinks = (complaint) => /^A tree hydrated.*\?q=owl&lang=fi#notes/s.test(complaint)
      const complaints = JSON.parse(sessionStorage.complaints ?? '[]')
      sessionStorage.complaints = JSON.stringify(complaints.filter((complaint) => !isOfLinks(complaint)))
    })
  })
}

function underBothRouters(app, options) {
  describe('App Router', () => scenarios({ app, ...NEXT_APP, ...options }))
  describe('Pages Router', () => scenarios({ app, ...NEXT_PAGES, ...options, more: onStaticPage }))
}

describe('production', () => {
  const app = runApp('next', { build: 'next build', start: 'next start --hostname $HOST' })
  underBothRouters(app)
  describe('App Router in a new Safari', () => typingInSafari({ app }))
})

describe('development', () => {
  underBothRouters(runApp('next', { start: 'next dev --hostname $HOST' }), IN_DEVELOPMENT)
})
