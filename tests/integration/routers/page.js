import { expect } from 'vitest'

/** Runs in the page. It leaves out the router's own keys, which in hash mode stand among the parameters. */
function read(isInSearch) {
  const query = isInSearch ? location.search.slice(1) : (/#[^?]*\?(.*)/.exec(location.href)?.[1] ?? '')
  const pairs = query.split('&').filter((pair) => !/^(tab|index)\b/.test(pair))
  return [JSON.parse(document.getElementById('state')?.textContent ?? 'null'), pairs.join('&')]
}

const shown = (values, query) => [{ q: '', page: 1, tags: [], ...values }, query]

/** The steps of a user on the example's page. `isInSearch` is for nuqs, which keeps the state there. */
export function pageOf(tab, { app, path = '/', isHashMode, isInSearch }) {
  const page = {
    fragment: (query) => (isHashMode ? `#/?${query}` : `#?${query}`),
    isReady: () => tab.until(() => document.querySelector('main')?.getAttribute('aria-busy')).toBe('false'),
    async visit(rest) {
      await tab.page.goto(app.origin + path + rest)
      await page.isReady()
    },
    open: (query) => page.visit(isInSearch ? `?${query}` : page.fragment(query)),
    async reload() {
      await tab.page.reload()
      await page.isReady()
    },
    type: (text) =>
      tab.run((value) => {
        const input = document.getElementById('q')
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, value)
        input.dispatchEvent(new Event('input', { bubbles: true }))
      }, text),
    /** Both the page and the address have this state, and the address has nothing more. */
    shows: (values, query) => tab.until(read, isInSearch).toEqual(shown(values, query)),
    /** Waits until the page has no timer, request or traversal left that could change it. */
    rest: () => tab.run(() => atRest()),
    async keeps(values, query) {
      await page.shows(values, query)
      await page.rest()
      expect(await tab.run(read, isInSearch)).toEqual(shown(values, query))
    },
    async click(selector, loads) {
      const before = loads && (await tab.run(() => document.getElementById('refresh').textContent))
      await tab.page.click(selector)
      if (loads) await tab.text('#refresh').not.toBe(before)
    },
    /** Until `release`, no loader, action or request of the page gets its answer. */
    hold: () =>
      tab.run(() => {
        window.network = new Promise((resolve) => (window.release = resolve))
      }),
    release: () => tab.run(() => release()),
    textOf: (selector) => tab.run((query) => document.querySelector(query)?.textContent, selector),
    /** The most history calls that the page has made within so many milliseconds. */
    async mostCallsIn(period) {
      const times = await tab.run(() => historyCalls.map(({ at }) => at))
      return Math.max(...times.map((from) => times.filter((at) => at >= from && at < from + period).length))
    },
    logged: () => tab.run(() => logged.splice(0)),
    scrolled: () => tab.until(() => Math.round(scrollY / 1000)),
    async scrollTo(top) {
      await tab.run((y) => scrollTo(0, y), top)
      await page.rest()
    },
  }
  return page
}
