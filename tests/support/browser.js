import { afterAll, afterEach, beforeAll, beforeEach, describe, expect } from 'vitest'
import { launch } from '../../scripts/browsers.js'
import { buildSite, serve } from '../../scripts/site.js'

export const PAGES = new URL('../browser/pages/', import.meta.url)

export const htmlPage = (body, script = 'library.js') =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="/${script}"></script><body>${body}`

/** Serves these pages beside the whole library, which they find as the global `hpurl`. */
export async function serveWithLibrary(pages) {
  return closedAfterAll(await serve({ ...(await buildSite(PAGES, { bundle: ['library.js'] })), ...pages }))
}

export function closedAfterAll(server) {
  afterAll(server.close)
  return server
}

export const ALL_BROWSERS = ['chromium', 'firefox', 'webkit']

/** Milliseconds. A lower figure shows failures sooner. */
const PATIENCE = Number(process.env.HPURL_PATIENCE ?? 30_000)

/** The helpers of a test. Whoever opens the page gives it `page`. */
export function createTab(name) {
  const errors = []
  const tab = {
    name,
    errors,
    run: (work, ...args) => tab.page.evaluate(work, ...args),
    /** For an expectation that comes true a moment later. */
    until: (work, ...args) => expect.poll(() => tab.run(work, ...args), { timeout: PATIENCE, interval: 30 }),
    /** Long enough for a write that should not come to have come. */
    settle: () => tab.run(() => new Promise((resolve) => setTimeout(resolve, 400))),
    back: () => tab.run(() => void setTimeout(() => history.back())),
    forward: () => tab.run(() => void setTimeout(() => history.forward())),
    upload: async (selector, path) => (await tab.page.$(selector)).uploadFile(path),
    hash: () => tab.until(() => location.hash),
    text: (selector) => tab.until((query) => document.querySelector(query)?.textContent, selector),
  }
  return tab
}

/**
 * Defines the tests once for each browser. Each test has a fresh tab, and fails on any error in it.
 * `tab.page` is Puppeteer's Page, or in WebKit the part of it that scripts/webkit/page.js has.
 */
export function inBrowsers(define, names = ['chromium', 'firefox']) {
  describe.each(names)('%s', (name) => {
    const tab = createTab(name)
    const { errors } = tab
    beforeAll(async () => {
      tab.browser = await launch(name)
    })
    afterAll(() => tab.browser.close())
    beforeEach(async () => {
      tab.page = await tab.browser.newPage()
      tab.page.on('pageerror', (error) => errors.push(error.message))
    })
    afterEach(async () => {
      await tab.page.close()
      expect(errors.splice(0)).toEqual([])
    })
    define(tab)
  })
}
