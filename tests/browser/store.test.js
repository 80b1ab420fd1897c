import { describe, expect, test } from 'vitest'
import { htmlPage, inBrowsers, serveWithLibrary } from '../support/browser.js'

const TALL = `<style>section { height: 3000px }</style>
<nav style="position: fixed"><a id="go" href="#notes">notes</a> <a id="bare" href="#">top</a> <a id="route" href="#/route">route</a> <input></nav>
<section></section><section id="results"></section><section id="notes" tabindex="-1"></section>
<script type="module">window.store = hpurl.createStore(hpurl.view); window.seen = []; store.subscribe((values) => seen.push(values.q)); hpurl.followAnchors()</script>`

const { url } = await serveWithLibrary({
  'index.html': htmlPage(
    '<base href="/elsewhere/"><script type="module">window.store = hpurl.createStore(hpurl.view); store.subscribe((values) => { window.shown = values })</script>',
  ),
  'old.html': htmlPage(
    '<script>window.navigation = undefined</script><script type="module">window.store = hpurl.createStore(hpurl.view); store.subscribe((values) => { window.shown = values })</script>',
  ),
  'tall.html': htmlPage(TALL),
})

inBrowsers((tab) => {
  const shown = () => tab.until(() => shown)

  describe.each([
    ['with navigation', ''],
    ['without navigation', 'old.html'],
  ])('%s', (_, page) => {
    test('Back, Forward and a pasted address are followed, and nothing is written again', async () => {
      await tab.page.goto(`${url + page}#?n=junk`)
      const length = await tab.run(async () => {
        store.set({ q: 'x' }, { history: 'push' })
        await store.set({ n: 1 })
        await store.set({ n: 2 }, { history: 'push' })
        history.go(-2)
        return history.length
      })
      await shown().toEqual({ q: '', n: 0 })
      await tab.settle()
      await tab.hash().toBe('#?n=junk')
      await tab.run(() => history.go(2))
      await shown().toEqual({ q: 'x', n: 2 })
      expect(await tab.run(() => history.length)).toBe(length)
      await tab.run(() => location.assign(`${location.pathname}#?n=9`))
      await shown().toEqual({ q: '', n: 9 })
    })

    test('a pending write does not outlive Back, even between equal addresses', async () => {
      await tab.page.goto(`${url + page}#?n=1`)
      const outcome = await tab.run(() => {
        history.pushState(null, '', location.href)
        const written = store.set({ q: 'owl' }, { debounce: 1000 })
        history.back()
        return written
      })
      expect([outcome, await tab.run(() => [location.hash, shown.q])]).toEqual([false, ['#?n=1', '']])
    })
  })

  test('path, search, prefix, foreign keys and history.state stay, and survive a reload', async () => {
    await tab.page.goto(`${url}?lang=fi#top?utm=%7e`)
    await tab.run(() => {
      history.replaceState({ k: 9 }, '')
      return store.set({ q: 'a:~:b', n: 3 })
    })
    await tab.page.reload()
    expect(await tab.run(() => [location.href, history.state, shown])).toEqual([
      `${url}?lang=fi#top?utm=%7e&q=a:%7E:b&n=3`,
      { k: 9 },
      { q: 'a:~:b', n: 3 },
    ])
  })

  test('in development, writing around a router is warned of once', async () => {
    await tab.page.goto(url)
    const warnings = await tab.run(async () => {
      const said = []
      console.warn = (message) => said.push(message)
      await store.set({ n: 1 })
      await pause(100)
      said.push('no router so far')
      history.replaceState({ idx: 0 }, '')
      for (const n of [2, 3]) await store.set({ n })
      await pause(100)
      return said
    })
    expect(warnings).toEqual(['no router so far', expect.stringContaining("'hpurl/react-router'")])
  })

  test("another script's pushState is followed", async () => {
    await tab.page.goto(url)
    await tab.run(() => history.pushState(null, '', '/#?n=5'))
    await shown().toEqual({ q: '', n: 5 })
  })

  test('1,500 rapid sets end on the last', async () => {
    await tab.page.goto(url)
    await tab.run(async () => {
      for (let n = 1; n <= 1500; n++) {
        store.set({ n })
        await (n % 3 ? null : pause(0))
      }
    })
    await tab.hash().toBe('#?n=1500')
  })

  test('a write that meets the rate limit arrives later', async () => {
    await tab.page.goto(url)
    const limited = await tab.run(() => {
      try {
        for (let flood = 1; flood <= 1200; flood++) history.replaceState(null, '', `/#?flood=${flood}`)
      } catch {
        // Firefox throws at its limit.
      }
      return location.hash !== '#?flood=1200'
    })
    expect(limited).toBe(true)
    expect(await tab.run(async () => [await store.set({ n: 7 }), hpurl.get(location, 'n')])).toEqual([
      true,
      '7',
    ])
    // Firefox logs each call that it refuses, though the store catches it.
    expect(tab.errors.splice(0).filter((message) => !message.startsWith('Too many calls'))).toEqual([])
  })

  test('the longest link survives a reload', async () => {
    await tab.page.goto(url)
    await tab.run(() => store.set({ q: 'x'.repeat(1e6 - location.href.length - 4) }))
    await tab.page.reload()
    expect(
      await tab.run(async () => [
        location.href.length,
        await store.set({ n: 1 }).catch((error) => error.code),
      ]),
    ).toEqual([1e6, 'TOO_LARGE'])
  })

  test('take leaves nothing in the address or in history', async () => {
    await tab.page.goto(`${url}#?token=T`)
    expect(
      await tab.run(() => [hpurl.take('token'), navigation.entries().map((entry) => entry.url)]),
    ).toEqual(['T', [url]])
  })

  describe('followAnchors', () => {
    const place = () =>
      tab.until(() => [
        location.hash,
        document.querySelector(':target')?.id ?? null,
        Math.round(scrollY / 1000),
      ])
    const open = async () => {
      await tab.page.goto(`${url}tall.html#results?q=x`)
      await place().toEqual(['#results?q=x', 'results', 3])
    }

    test('a click keeps the parameters, moves focus, and Back returns to where the reader was', async () => {
      await open()
      const length = await tab.run(() => {
        scrollTo(0, 4000)
        history.replaceState({ k: 9 }, '')
        store.set({ n: 1 }, { debounce: 5000 })
        return history.length
      })
      await tab.page.click('#go')
      await place().toEqual(['#notes?q=x&n=1', 'notes', 6])
      expect(await tab.run(() => [document.activeElement.id, history.length])).toEqual(['notes', length + 1])
      await tab.run(() => history.back())
      await tab.settle()
      await place().toEqual(['#results?q=x&n=1', 'results', 4])
      expect(await tab.run(() => [history.state, [...new Set(seen)]])).toEqual([{ k: 9 }, ['x']])
    })

    test('a parameter change neither scrolls nor takes the focus', async () => {
      await open()
      await tab.page.focus('input')
      await tab.run(async () => {
        scrollTo(0, 1000)
        await store.set({ q: 'y' }, { history: 'push' })
        location.hash = 'results?q=z'
      })
      await tab.settle()
      await place().toEqual(['#results?q=z', 'results', 1])
      expect(await tab.run(() => document.activeElement.localName)).toBe('input')
    })

    test('a bare # keeps the parameters; routes and modified clicks are left alone', async () => {
      await open()
      const prevented = await tab.run(() => {
        let found
        addEventListener(
          'click',
          (event) => {
            found = event.defaultPrevented
            event.preventDefault()
          },
          { once: true },
        )
        document
          .getElementById('go')
          .dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, ctrlKey: true }))
        return found
      })
      expect(prevented).toBe(false)
      await tab.page.click('#bare')
      await place().toEqual(['#?q=x', null, 0])
      await tab.page.click('#route')
      await tab.hash().toBe('#/route')
    })

    test('it follows a navigation, and waits for a late element', async () => {
      await open()
      await tab.run(() => location.assign('#notes?q=x'))
      await place().toEqual(['#notes?q=x', 'notes', 6])
      await tab.run(async () => {
        history.pushState(null, '', '#sp%C3%A4t?q=x')
        await pause(200)
        document.body.insertAdjacentHTML('beforeend', '<section id="spät"></section>')
      })
      await place().toEqual(['#sp%C3%A4t?q=x', 'spät', 9])
    })
  })
})
