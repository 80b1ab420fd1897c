// Someone using the playground, with a real mouse and keyboard.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { buildPlayground } from '../../../playground/site.js'
import { serve } from '../../../scripts/site.js'
import { closedAfterAll } from '../../support/browser.js'
import * as inPage from './in-page.js'

// Under a sub-path, as a static host might serve it.
const files = Object.entries(await buildPlayground()).map(([name, content]) => [`some/path/${name}`, content])
const server = closedAfterAll(await serve(Object.fromEntries(files)))
const folder = mkdtempSync(join(tmpdir(), 'hpurl-playground-'))
afterAll(() => rmSync(folder, { recursive: true }))

export function visitor(tab) {
  /** Steps closer together than the page's writes to its address would merge. */
  const pause = () => tab.run(inPage.untilWritten)
  const save = (name, content) => {
    writeFileSync(join(folder, name), content)
    return join(folder, name)
  }
  const boxOf = (text, occurrence = 1) => tab.run(inPage.boxOf, text, occurrence)
  return {
    boxOf,
    save,
    untilWritten: pause,
    async open(parameters = '', width = 1000, screen = {}) {
      await tab.page.setViewport({ width, height: 720, ...screen })
      await tab.page.goto(`${server.url}some/path/index.html${parameters && `#?${parameters}`}`)
      await tab.run(inPage.watchAddress)
    },
    field: (selector) => tab.until((query) => document.querySelector(query).value, selector),
    read: (selector) => tab.run((query) => document.querySelector(query).value, selector),
    paste: (selector, text) => tab.run(inPage.paste, selector, text).then(pause),
    async press(label) {
      for (let tries = 0; tries < 3; tries++) {
        await tab.until(inPage.tagButton, label).toBe(true)
        await tab.run(inPage.watchClick)
        await tab.page.click('[data-next]')
        if (await tab.run(inPage.clickHasHit)) return pause()
      }
      throw new Error(`No click reached "${label}"`)
    },
    async tap(label) {
      await tab.until(inPage.tagButton, label).toBe(true)
      await tab.page.tap('[data-next]')
      await pause()
    },
    async keys(...keys) {
      for (const key of keys) await tab.page.keyboard.press(key)
    },
    async back() {
      await pause()
      await tab.run(inPage.goBack)
    },
    async reload() {
      await pause()
      await tab.page.reload()
      await tab.run(inPage.watchAddress)
    },
    async choose(name, content) {
      await tab.upload('#file-input', save(name, content))
      await tab.text('#file-note').toContain(name)
      await pause()
    },
    /** Drags over some text of the file, and lets go `beyond` pixels to the right of it. */
    async select(text, { occurrence, beyond = 0 } = {}) {
      const { left, right, y } = await boxOf(text, occurrence)
      await tab.page.mouse.move(left, y)
      await tab.page.mouse.down()
      await tab.page.mouse.move((left + right) / 2, y)
      await tab.page.mouse.move(right + beyond, y)
      await tab.page.mouse.up()
    },
    async everythingStored() {
      await pause()
      const requests = () => performance.getEntriesByType('resource').map(({ name }) => name)
      const stored = () => [
        window.written,
        location.href,
        { ...localStorage },
        { ...sessionStorage },
        document.cookie,
      ]
      return JSON.stringify([await tab.run(stored), await tab.run(requests)])
    },
  }
}
