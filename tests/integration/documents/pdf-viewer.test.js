// Firefox's viewer is PDF.js.
import { findQuote } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { listen } from '../../../scripts/site.js'
import { closedAfterAll, inBrowsers } from '../../support/browser.js'
import { pdfOf } from '../../support/documents.js'

const filler = (count) => Array.from({ length: count }, (_, n) => `Line ${n} says nothing`)
const PDF = await pdfOf([
  'Barn owls hunt at night',
  ['Wrens sing', ...filler(22), 'In migra-', 'tion the barn owls hunt', 'at night', 'Wrens sing'].join('\n'),
  'The end',
])
const { url } = closedAfterAll(
  await listen((_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(PDF)),
)

/** In the viewer: the lines of a page that are on the screen, and the highlighted words. */
function shownOn(page) {
  const isOnScreen = (span) => {
    const { top, bottom } = span.getBoundingClientRect()
    return top >= 0 && bottom <= innerHeight
  }
  const textsOf = (selector) =>
    [...document.querySelectorAll(`[data-page-number="${page}"] .textLayer ${selector}`)]
      .filter(isOnScreen)
      .map(({ textContent }) => textContent)
  return { lines: textsOf('[role=presentation]'), highlighted: textsOf('.highlight.selected').join(' ') }
}

inBrowsers(
  (tab) => {
    test.each([
      ['migration the barn owls hunt at night', 1, 'at night', 'migra- tion the barn owls hunt at night'],
      ['Wrens sing', 2, 'at night', ''],
    ])('the viewer shows %j, far down its page', async (quote, occurrence, neighbour, highlighted) => {
      const { fragment, page } = await findQuote(PDF, quote, { occurrence })
      expect(page).toBe(2)
      await tab.page.setViewport({ width: 900, height: 400 })
      await tab.run((link) => void setTimeout(() => location.assign(link)), `${url}owls.pdf#${fragment}`)
      await tab.until(shownOn, page).toEqual({ lines: expect.arrayContaining([neighbour]), highlighted })
    })
  },
  ['firefox'],
)
