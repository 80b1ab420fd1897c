import { expect, test } from 'vitest'
import { buildSite, serve } from '../../scripts/site.js'
import { closedAfterAll, htmlPage, inBrowsers, PAGES } from '../support/browser.js'

const page = htmlPage('<main></main>', 'solid.js')
const scripts = await buildSite(PAGES, { bundle: ['solid.js'] })
const { url } = closedAfterAll(await serve({ ...scripts, 'plain.html': page, 'memory.html': page }))

inBrowsers((tab) => {
  test('with no router, Solid adopts before its first read, and settles after a set', async () => {
    await tab.page.goto(`${url}plain.html?q=old`)
    await tab.hash().toBe('#?q=old')
    expect(await tab.run(() => firstText)).toBe('old old')
    const atOnce = await tab.run(() => {
      setQ('owl')
      return document.querySelector('main').textContent
    })
    expect(atOnce).toBe('owl old')
    await tab.text('main').toBe('owl owl')
  })

  test("Solid's provider takes an adapter in the router's place", async () => {
    await tab.page.goto(`${url}memory.html#?q=window`)
    await tab.text('main').toBe('memory memory')
  })
})
