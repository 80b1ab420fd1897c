// What must hold under every router. Each example shows the same page, examples/routers/shared.
import { get } from 'hpurl'
import { expect, test } from 'vitest'
import { activityScenarios } from './activities.js'
import { onlyScenarios } from './tabs.js'

const AWKWARD = 'R&D 5% c++ é#'
const AWKWARD_TEXT = 'R%26D+5%25+c%2B%2B+%C3%A9%23'

function stateScenarios(tab, page, { app, refreshes = ['#refresh'] }) {
  test('it loads with state, and never searches for the defaults first', async () => {
    await page.open('q=owl&page=2&tag=a&tag=b')
    await page.keeps({ q: 'owl', page: 2, tags: ['a', 'b'] }, 'q=owl&page=2&tag=a&tag=b')
    expect(new Set((await page.logged()).filter((line) => line.includes('searches')))).toEqual(
      new Set(['Home searches for "owl"']),
    )
  })

  test('a set loads nothing, moves neither scroll nor focus, and survives a reload', async () => {
    await page.open('q=o&tag=a&tag=b')
    await page.scrollTo(1000)
    await page.logged()
    app.requests.length = 0
    await tab.run(() => {
      document.getElementById('q').focus()
      document.getElementById('q').setSelectionRange(1, 1)
    })
    await tab.page.keyboard.type('wl')
    await page.keeps({ q: 'owl', tags: ['a', 'b'] }, 'q=owl&tag=a&tag=b')
    expect(await tab.run(() => document.activeElement.id)).toBe('q')
    await page.click('#clear')
    await page.shows({}, '')
    await page.click('#next')
    await page.keeps({ page: 2 }, 'page=2')
    await page.scrolled().toBe(1)
    expect([await page.logged(), app.requests]).toEqual([expect.not.arrayContaining(['Loading']), []])
    await page.reload()
    await page.shows({ page: 2 }, 'page=2')
  })

  test('awkward values survive a reload, a link, a refresh and Back', async () => {
    await page.open('page=2')
    await page.type(AWKWARD)
    await page.shows({ q: AWKWARD, page: 2 }, `page=2&q=${AWKWARD_TEXT}`)
    await page.reload()
    await page.keeps({ q: AWKWARD, page: 2 }, `page=2&q=${AWKWARD_TEXT}`)
    await page.click('#last')
    await tab.text('#state').toContain('"page":9')
    await page.rest()
    for (const button of refreshes) await page.click(button, true)
    await page.rest()
    expect(get(await tab.run(() => location.href), 'q')).toBe(AWKWARD)
    await tab.back()
    await page.shows({ q: AWKWARD, page: 2 }, `page=2&q=${AWKWARD_TEXT}`)
  })

  test('a burst of sets ends on the last, in the same entry', async () => {
    await page.open('page=2')
    await page.rest()
    await tab.run(async () => {
      historyCalls.length = 0
      const input = document.getElementById('q')
      for (let n = 1; n <= 150; n++) {
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, `owl${n}`)
        input.dispatchEvent(new Event('input', { bubbles: true }))
        await new Promise((resolve) => (n % 2 ? resolve() : setTimeout(resolve)))
      }
    })
    await page.keeps({ q: 'owl150', page: 2 }, 'page=2&q=owl150')
    const calls = await tab.run(() => historyCalls.map(({ name }) => name))
    expect(new Set(calls)).toEqual(new Set(['replaceState']))
    expect(await page.mostCallsIn(10_000)).toBeLessThan(100)
  })

  test('a taken token stays gone, and state stays, through a refresh, a link and Back', async () => {
    await page.open('token=T&q=owl')
    await tab.text('#token').toBe('T')
    await page.shows({ q: 'owl' }, 'q=owl')
    for (const button of refreshes) await page.click(button, true)
    await page.keeps({ q: 'owl' }, 'q=owl')
    await page.type('wren')
    await page.shows({ q: 'wren' }, 'q=wren')
    for (const button of refreshes) await page.click(button, true)
    await page.keeps({ q: 'wren' }, 'q=wren')
    await page.click('#away')
    await tab.text('h1').toBe('About')
    await tab.back()
    await tab.text('h1').toBe('Home')
    await page.shows({ q: 'wren' }, 'q=wren')
  })

  test('an old bookmark is adopted', async () => {
    await page.visit('?q=owl&lang=fi')
    await page.keeps({ q: 'owl' }, 'q=owl')
    expect(await tab.run(() => location.search)).toBe('?lang=fi')
    await page.click('#last')
    await tab.text('#state').toContain('"q":"owl","page":9')
    expect(await tab.run(() => location.search)).toBe('?lang=fi')
  })
}

function navigationScenarios(tab, page, { isHashMode, blocks = 'all' }) {
  test('push, Back and Forward', async () => {
    await page.open('q=owl')
    await page.click('#next')
    await page.shows({ q: 'owl', page: 2 }, 'q=owl&page=2')
    await page.click('#next')
    await page.shows({ q: 'owl', page: 3 }, 'q=owl&page=3')
    await tab.back()
    await page.shows({ q: 'owl', page: 2 }, 'q=owl&page=2')
    await tab.back()
    await page.shows({ q: 'owl' }, 'q=owl')
    await tab.forward()
    await page.shows({ q: 'owl', page: 2 }, 'q=owl&page=2')
  })

  test("away and back: no page sees the other's state, and the reader's place is kept", async () => {
    await page.open('page=2')
    await page.click('#next')
    await page.shows({ page: 3 }, 'page=3')
    await page.scrollTo(2000)
    await page.type('owl')
    await page.click('#away')
    await tab.text('h1').toBe('About')
    await page.keeps({ q: 'hawk' }, 'q=hawk')
    await tab.back()
    await tab.text('h1').toBe('Home')
    await page.shows({ q: 'owl', page: 3 }, 'page=3&q=owl')
    await page.scrolled().toBe(2)
    expect((await page.logged()).filter((line) => /About.*"(owl)?"|Home.*hawk/.test(line))).toEqual([])
  })

  test('a router link leads to other state, also to the one that the page was opened with', async () => {
    await page.open('q=owl&page=9')
    await page.click('#next')
    await page.shows({ q: 'owl', page: 10 }, 'q=owl&page=10')
    await page.click('#last')
    await page.keeps({ q: 'owl', page: 9 }, 'q=owl&page=9')
    await tab.text('h1').toBe('Home')
    await tab.back()
    await page.shows({ q: 'owl', page: 10 }, 'q=owl&page=10')
  })

  test('a set does not cancel a navigation that follows it at once', async () => {
    await page.open('q=owl')
    await page.click('#leave')
    await tab.text('h1').toBe('About')
    await page.keeps({ q: 'hawk' }, 'q=hawk')
  })

  // In hash mode the route is where the anchor would be.
  if (!isHashMode) {
    test('a router link to an anchor keeps the state, and Back undoes it', async () => {
      await page.open('q=owl')
      await page.click('#anchor')
      await tab.hash().toBe('#notes?q=owl')
      await page.scrolled().toBe(3)
      await page.scrollTo(4000)
      await page.click('#clear')
      await tab.hash().toBe('#notes')
      await page.rest()
      await page.scrolled().toBe(4)
      await tab.back()
      await tab.hash().toBe('#?q=owl')
      await page.shows({ q: 'owl' }, 'q=owl')
    })

    test('an address with an anchor and state scrolls there', async () => {
      await page.visit('#notes?q=owl')
      await page.keeps({ q: 'owl' }, 'q=owl')
      await page.scrolled().toBe(3)
    })
  }

  if (blocks !== 'nothing') {
    test('a blocked navigation leaves the page and its state', async () => {
      await page.open('q=owl')
      await page.click('#next')
      await page.shows({ q: 'owl', page: 2 }, 'q=owl&page=2')
      await page.click('#lock')
      await page.click('#away')
      await page.keeps({ q: 'owl', page: 2 }, 'q=owl&page=2')
      if (blocks === 'all') await tab.back()
      await page.keeps({ q: 'owl', page: 2 }, 'q=owl&page=2')
      expect(await tab.run(() => document.getElementById('lock').checked)).toBe(true)
      await page.click('#lock')
      await tab.back()
      await page.shows({ q: 'owl' }, 'q=owl')
    })
  }
}

export { onlyScenarios }

/**
 * `refreshes` are the buttons that load the page's data again, and `blocks` is what its lock stops: 'all',
 * 'links' or 'nothing'. `does` names the app's activities, from activities.js. `more` defines a router's own
 * scenarios.
 */
export function scenarios({ more, ...example }) {
  onlyScenarios(example, (tab, page) => {
    navigationScenarios(tab, page, example)
    // Browsers differ in their history. What else hash mode changes is the same in all of them.
    if (!example.isHashMode || tab.name === 'chromium') {
      stateScenarios(tab, page, example)
      activityScenarios(tab, page, example)
    }
    more?.(tab, page)
  })
}
