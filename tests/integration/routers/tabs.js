// One tab for each browser serves a whole test file, since opening one costs more than most scenarios do.
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest'
import { launch } from '../../../scripts/browsers.js'
import { ALL_BROWSERS, createTab } from '../../support/browser.js'
import { pageOf } from './page.js'
import { BLANK_PATH } from './proxy.js'

/** Vue Router's own warning on loading any fragment with `%25`, which no plugin comes early enough to prevent. */
const DECODED_TWICE = /^\[Vue Router warn\]: Error decoding "#.*5%/

const tabs = Object.fromEntries(ALL_BROWSERS.map((name) => [name, createTab(name)]))
afterAll(async () => {
  for (const { page, browser } of Object.values(tabs)) {
    await page?.close()
    await browser?.close()
  }
})

const chosen = process.env.HPURL_BROWSERS?.split(',') ?? ALL_BROWSERS

/** Runs the tests that `define` gives, each of which must leave the console clean. */
export function onlyScenarios({ browsers = ALL_BROWSERS, ...example }, define) {
  for (const name of browsers) {
    describe.runIf(chosen.includes(name))(name, () => {
      const tab = tabs[name]
      beforeAll(async () => {
        tab.browser ??= await launch(name)
        tab.page ??= await tab.browser.newPage()
      })
      afterEach(async ({ task }) => {
        if (task.result?.state === 'fail')
          console.error(
            await tab.run(() => window.historyCalls?.map(({ name, link }) => `${name} ${link}`).join('\n')),
          )
        const complaints = await tab.run(() => JSON.parse(sessionStorage.complaints ?? '[]'))
        await tab.page.goto(example.app.origin + BLANK_PATH)
        expect(complaints.filter((message) => !DECODED_TWICE.test(message))).toEqual([])
      })
      define(tab, pageOf(tab, example))
    })
  }
}
