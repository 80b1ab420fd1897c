// What an app does on one page. A set is no navigation, and none of these is a reset.
import { expect, test } from 'vitest'

/** Each has a button, and an element whose text shows that it has happened. */
export const ACTIVITIES = {
  post: { title: 'a form that is refused', button: '#post', sign: '#result' },
  redirect: { title: 'a form that redirects back', button: '#redirect', sign: '#refresh' },
  fetcher: { title: 'a fetcher that redirects back', button: '#fetcher', sign: '#refresh' },
  search: { title: 'a change of the search', button: '#tab', sign: '#tab' },
  searchLink: { title: 'a link to another search', button: '#tabs', sign: '#tab' },
  refresh: { title: 'a revalidation', button: '#refresh', sign: '#refresh' },
}

/** In one task, so that the debounced set is still waiting when the button is clicked. */
const setAndClick = (tab, button) =>
  tab.run((query) => {
    document.getElementById('later').click()
    document.querySelector(query).click()
  }, button)

/** The ways in which a set and an activity meet. Each begins with `page=2`, which has to outlast it. */
export const ORDERS = {
  async 'after a set'(tab, page, { button, sign }) {
    await page.type('wren')
    await page.keeps({ q: 'wren', page: 2 }, 'page=2&q=wren')
    const before = await page.textOf(sign)
    await page.click(button)
    await tab.text(sign).not.toBe(before)
    await page.keeps({ q: 'wren', page: 2 }, 'page=2&q=wren')
  },
  async 'before a set'(tab, page, { button, sign }) {
    const before = await page.textOf(sign)
    await page.click(button)
    await tab.text(sign).not.toBe(before)
    await page.rest()
    const result = await page.textOf(sign)
    await page.type('kite')
    await page.keeps({ q: 'kite', page: 2 }, 'page=2&q=kite')
    expect(await page.textOf(sign)).toBe(result)
  },
  async 'while a set waits'(tab, page, { button, sign }) {
    const [before, { q }] = [await page.textOf(sign), JSON.parse(await page.textOf('#state'))]
    await setAndClick(tab, button)
    await tab.text(sign).not.toBe(before)
    await page.keeps({ q: `${q}+`, page: 2 }, `page=2&q=${q}%2B`)
  },
  async 'with a set in its midst'(tab, page, { button, sign }) {
    const before = await page.textOf(sign)
    await page.hold()
    await page.click(button)
    await page.rest()
    await page.type('swan')
    await page.rest()
    await page.release()
    await tab.until((query) => document.querySelector(query).textContent, sign).not.toBeOneOf([before, ''])
    await page.keeps({ q: 'swan', page: 2 }, 'page=2&q=swan')
  },
}

/** Scenarios that leave the page, or clear it. */
export const DEPARTURES = {
  pending(tab, page) {
    test('a set does not cancel a navigation under way, and Back finds it', async () => {
      // Next loads a page ahead while the pointer is over its link.
      await tab.page.mouse.move(0, 0)
      await page.open('q=owl')
      await page.hold()
      await page.click('#go')
      await page.rest()
      await page.type('wren')
      await page.rest()
      expect(await page.textOf('h1')).toBe('Home')
      await page.release()
      await tab.text('h1').toBe('About')
      await page.rest()
      await tab.back()
      await tab.text('h1').toBe('Home')
      await page.keeps({ q: 'wren' }, 'q=wren')
    })
  },
  /** For a router that changes the address first, and shows the old page until the new one has loaded. */
  loading(tab, page) {
    test('a set does not cancel the loading of the next page', async () => {
      await page.open('q=owl')
      await page.hold()
      await page.click('#go')
      await page.rest()
      await page.type('wren')
      await page.rest()
      expect(await page.textOf('h1')).toBe('Home')
      await page.release()
      await tab.text('h1').toBe('About')
      await page.rest()
      await tab.back()
      await tab.text('h1').toBe('Home')
      await page.keeps({ q: 'owl' }, 'q=owl')
    })
  },
  debounced(tab, page) {
    test('a debounced set does not cancel the navigation after it, and Back finds it', async () => {
      await page.open('q=owl')
      await page.hold()
      await setAndClick(tab, '#go')
      await page.rest()
      await page.release()
      await tab.text('h1').toBe('About')
      await page.rest()
      expect(await page.textOf('#state')).not.toContain('owl')
      await tab.back()
      await tab.text('h1').toBe('Home')
      await page.keeps({ q: 'owl+' }, 'q=owl%2B')
    })
  },
  prompt(tab, page) {
    test("a set neither opens a blocker's prompt nor closes it", async () => {
      await page.open('q=owl')
      await page.click('#ask')
      await page.type('kite')
      await page.keeps({ q: 'kite' }, 'q=kite')
      expect(await page.textOf('#proceed')).toBeFalsy()
      await page.click('#go')
      await tab.text('#proceed').toContain('Leave')
      await page.type('wren')
      await page.keeps({ q: 'wren' }, 'q=wren')
      await page.click('#proceed')
      await tab.text('h1').toBe('About')
      await page.rest()
      await tab.back()
      await tab.text('h1').toBe('Home')
      await page.keeps({ q: 'wren' }, 'q=wren')
    })
  },
  bare(_tab, page) {
    test('a link or a call to the bare page clears the state', async () => {
      await page.open('q=owl')
      for (const button of ['#bare', '#reset']) {
        await page.type('wren')
        await page.keeps({ q: 'wren' }, 'q=wren')
        await page.click(button)
        await page.keeps({}, '')
      }
    })
  },
  adopt(tab, page) {
    test("the provider adopts an old bookmark before a child's first read", async () => {
      await page.visit('?sort=name')
      await page.keeps({}, 'sort=name')
      const sorts = (await page.logged()).filter((line) => line.startsWith('Sorting'))
      expect(new Set(sorts)).toEqual(new Set(['Sorting by name']))
      expect(await tab.run(() => location.search)).toBe('')
    })
  },
}

export function activityScenarios(tab, page, { does = [], isHashMode }) {
  // The order is a matter between a router and the store, so the other browsers try only the hardest.
  const orders = tab.name === 'chromium' ? Object.keys(ORDERS) : ['with a set in its midst']
  for (const name of does) {
    // In hash mode the search is the parameters, so a link that names another search names other state.
    if (name === 'searchLink' && isHashMode) continue
    if (name in DEPARTURES) DEPARTURES[name](tab, page)
    else {
      test(`${ACTIVITIES[name].title} and a set keep each other`, async () => {
        await page.open('page=2&q=owl')
        for (const order of orders) await ORDERS[order](tab, page, ACTIVITIES[name])
      })
    }
  }
}
