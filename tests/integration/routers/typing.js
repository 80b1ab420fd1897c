import { expect, test } from 'vitest'
import { withProxy } from './apps.js'
import { onlyScenarios } from './tabs.js'

/** Safari has `navigation` from 26.2, and allows 100 history calls in 10 seconds. WebKitGTK has only the limit. */
export function typingInSafari({ app, ...example }) {
  const inSafari = withProxy(app, { script: 'window.navigation ??= new EventTarget()' })
  onlyScenarios({ ...example, app: inSafari, browsers: ['webkit'] }, (tab, page) => {
    test('a set every 30 ms for 15 seconds ends on the last, within the limit on history calls', async () => {
      await page.open('page=2')
      await tab.run(async () => {
        const input = document.getElementById('q')
        const start = performance.now()
        for (let n = 1; n <= 500; n++) {
          Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, `owl${n}`)
          input.dispatchEvent(new Event('input', { bubbles: true }))
          await new Promise((resolve) => setTimeout(resolve, start + n * 30 - performance.now()))
        }
      })
      await page.keeps({ q: 'owl500', page: 2 }, 'page=2&q=owl500')
      expect(await page.mostCallsIn(10_000)).toBeLessThan(100)
    })
  })
}
