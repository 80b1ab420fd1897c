import { expect, test } from 'vitest'
import { start } from '../../examples/dashboard/server.js'
import { closedAfterAll, inBrowsers } from '../support/browser.js'

const requests = []
const { url } = closedAfterAll(await start({ port: 0, log: (line) => requests.push(line) }))
/** What the server was asked since the last call, without the day, which changes. */
const asked = () => requests.splice(0).map((line) => line.replace(/since=[\d-]+&?/, '').replace(/&$/, ''))

inBrowsers((tab) => {
  async function open(rest, orders) {
    asked()
    await tab.page.goto(url + rest)
    await tab.text('#orders output').toContain(orders)
    await tab.text('#users output').toContain('found')
  }

  test('two tables keep their own state, and a search goes to page 1 and fetches once', async () => {
    await open('#?u.page=3', 'Page 1')
    await tab.page.click('#orders [rel=next]')
    await tab.hash().toBe('#?u.page=3&o.page=2')
    await expect.poll(() => requests.at(-1)).toContain('page=2')
    asked()
    await tab.run(async () => {
      const input = document.querySelector('#orders [type=search]')
      for (const text of ['h', 'ho', 'honey']) {
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, text)
        input.dispatchEvent(new Event('input', { bubbles: true }))
        await new Promise((resolve) => setTimeout(resolve))
      }
    })
    await tab.text('#orders output').toBe('Page 1, 6 found')
    await tab.hash().toBe('#?u.page=3&o.q=honey')
    expect(asked()).toEqual(['GET /api/orders?q=honey'])
    await tab.page.click('#orders .clear')
    await tab.hash().toBe('#?u.page=3')
  })

  test("a post keeps both tables' state, and a set keeps the post's error", async () => {
    await open('#?o.q=mug&u.page=2', 'Page 1')
    await tab.page.click('#add button')
    await tab.text('#add output').toBe('An order needs a name.')
    await tab.page.click('#users [value=closed]')
    await tab.hash().toBe('#?o.q=mug&u.state=closed')
    await tab.text('#users output').toBe('Page 1, 6 found')
    await tab.text('#add output').toBe('An order needs a name.')
    await tab.page.type('#add input', `Mug for ${tab.name}`)
    await tab.page.click('#add button')
    await tab.text('#orders td').toBe(`Mug for ${tab.name}`)
    await tab.hash().toBe('#?o.q=mug&u.state=closed')
  })

  test('a saved view outlives a reload, and is known again in any spelling', async () => {
    await open('#?u.page=2&other=1&o.q=t%65a', 'Page 1')
    await tab.page.type('#saved input', 'Tea')
    await tab.page.click('#saved button')
    await tab.text('#saved [aria-current]').toBe('Tea')
    await open('?again', 'Page 1')
    await tab.text('#saved [aria-current]').toBeFalsy()
    await tab.page.click('#saved a')
    await tab.until(() => location.search + location.hash).toBe('?again#?o.q=tea&u.page=2')
    await tab.text('#saved [aria-current]').toBe('Tea')
  })

  test("last year's bookmark is converted before the first fetch, and its retired state is named", async () => {
    await open('?search=tea&offset=5&state=active&state=held', 'Page 2')
    await tab
      .until(() => location.search + location.hash)
      .toBe('#?o.q=tea&o.state=active&o.state=held&o.page=2')
    await tab.text('#orders [role=alert]').toContain('"held" was left out')
    expect(asked().sort()).toEqual(['GET /api/orders?q=tea&state=active&page=2', 'GET /api/users?'])
  })
})
