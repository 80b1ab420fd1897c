// What the other browser tests rely on: a tab is driven the same way in every browser.
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { serve } from '../../scripts/site.js'
import { ALL_BROWSERS, closedAfterAll, inBrowsers } from '../support/browser.js'

const { url } = closedAfterAll(
  await serve({
    'index.html': `<!doctype html><input id="text"><button onclick="window.pressed = event.isTrusted">Press</button>
      <a href="#part">Part</a> <a id="away" href="other.html">Away</a> <input type="file">
      <select><option value="a">A<option value="b">B</select>`,
    'other.html': '<!doctype html><h1>Other</h1>',
  }),
)

inBrowsers((tab) => {
  const fieldValue = (selector) => tab.until((query) => document.querySelector(query).value, selector)

  test('clicks, Back, Forward and reload', async () => {
    await tab.page.goto(url)
    await tab.page.click('a')
    await tab.hash().toBe('#part')
    await tab.back()
    await tab.hash().toBe('')
    await tab.forward()
    await tab.hash().toBe('#part')
    await tab.run(() => Object.assign(window, { old: true }).old)
    await tab.page.reload()
    expect(await tab.run(() => window.old)).toBeUndefined()
    await tab.page.click('#away')
    await tab.text('h1').toBe('Other')
    await tab.back()
    await tab.hash().toBe('#part')
  })

  test('typing, keys, a choice and a file, at the width of a phone', async () => {
    await tab.page.setViewport({ width: 375, height: 700 })
    await tab.page.goto(url)
    await tab.page.type('#text', 'Owls & co!')
    for (const key of ['Backspace', 'Tab', 'Enter']) await tab.page.keyboard.press(key)
    await fieldValue('#text').toBe('Owls & co')
    await tab.until(() => [window.pressed, innerWidth, innerHeight]).toEqual([true, 375, 700])
    await tab.page.select('select', 'b')
    await fieldValue('select').toBe('b')
    await tab.upload('[type=file]', fileURLToPath(import.meta.url))
    await fieldValue('[type=file]').toContain('driver.test.js')
  })

  test('errors reach the test', async () => {
    await tab.page.goto(url)
    await expect(tab.run(() => Promise.reject(new Error('thrown')))).rejects.toThrow('thrown')
    await tab.run(() => {
      const script = Object.assign(document.createElement('script'), { text: 'throw new Error("uncaught")' })
      document.body.append(script)
    })
    // WebKit's driver hands errors over with the next script that it runs.
    await expect.poll(() => tab.run(() => {}).then(() => tab.errors), { timeout: 10_000 }).toHaveLength(1)
    expect(tab.errors.splice(0)).toEqual([expect.stringContaining('uncaught')])
  })
}, ALL_BROWSERS)

// WebKit's driver is our own work.
inBrowsers(
  (tab) => {
    test('a page that Back leaves while it is asked is asked again', async () => {
      await tab.page.goto(`${url}#part`)
      for (let round = 0; round < 12; round++) {
        await tab.page.reload()
        await tab.page.click('#away')
        await tab.text('h1').toBe('Other')
        await tab.back()
        await tab.hash().toBe('#part')
      }
    })

    test('a slow script is waited for', async () => {
      await tab.page.goto(url)
      expect(await tab.run(() => new Promise((resolve) => setTimeout(resolve, 3500, 'late')))).toBe('late')
    })
  },
  ['webkit'],
)
