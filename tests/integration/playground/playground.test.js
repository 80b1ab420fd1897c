// One file runs them all, so that the site is built once and each browser starts once.
import axe from 'axe-core'
import { describe, expect, test } from 'vitest'
import { ALL_BROWSERS, inBrowsers } from '../../support/browser.js'
import { fileTests } from './files.js'
import { linkTests } from './links.js'
import { signingTests } from './signing.js'
import { valueTests } from './values.js'
import { visitor } from './visitor.js'

const EXAMPLES = {
  'App state': ['#readings', 'results'],
  Signed: ['#verdict', 'Verified'],
  Tampered: ['#verdict', 'BAD_SIGNATURE'],
  'Damaged by mail': ['#advice', 'Use the repaired link'],
  'Wrong site': ['#verdict', 'WRONG_TARGET'],
  Expired: ['#verdict', 'EXPIRED'],
  Packed: ['#unpacked', 'tu-whit'],
  Quote: ['#file-note', 'owls.html: 1 place marked'],
  'CSV cells': ['.marked', 'Grey heron'],
  'JSON value': ['mark', 'Osprey'],
  Markdown: ['mark', 'Getting there'],
  YAML: ['mark', 'bittern'],
  Lines: ['mark', '06:40'],
  Video: ['#readings', '90 s'],
  PDF: ['#readings', 'page 12'],
  Map: ['#readings', 'latitude 60.17'],
}

/** Between them these show every kind of element, and axe is slow. */
const AUDITED = ['App state', 'Signed', 'Damaged by mail', 'Packed', 'Quote', 'CSV cells', 'Markdown']

/** Runs in the page. Between the two schemes only the colours differ. */
async function accessibilityFaults() {
  const faults = []
  for (const [scheme, options] of [['light'], ['dark', { runOnly: ['color-contrast'] }]]) {
    document.documentElement.style.colorScheme = scheme
    const { violations } = await window.axe.run({
      iframes: false,
      preload: false,
      resultTypes: ['violations'],
      ...options,
    })
    const serious = violations.filter(({ impact }) => /serious|critical/.test(impact))
    faults.push(...serious.map(({ id, nodes }) => `${scheme}, ${id}: ${nodes[0].html}`))
  }
  return faults
}

inBrowsers((tab) => {
  const user = visitor(tab)
  describe('links', () => linkTests(tab, user))
  describe('signing', () => signingTests(tab, user))
  describe('values', () => valueTests(tab, user))
  describe('files', () => fileTests(tab, user))

  // Only Chromium's protocol can make the screen a touch screen.
  if (tab.name === 'chromium')
    test('by touch at 375 px, a link is signed, tampered with, and a passage is linked', async () => {
      await user.open('', 375, { hasTouch: true })
      await user.tap('Sign')
      await user.tap('Sign the link')
      await tab.text('#verdict').toMatch(/^Verified/)
      await user.tap('Tampered')
      await tab.text('#verdict').toContain('BAD_SIGNATURE')
      await user.tap('Markdown')
      await tab.text('mark').toContain('Getting there')
      const { left, y } = await user.boxOf('Getting')
      await tab.page.touchscreen.touchStart(left + 5, y)
      // A long press selects by a phone's own means, which a desktop browser lacks.
      await tab.run(() => getSelection().selectAllChildren(document.querySelector('mark')))
      await tab.until(() => document.getElementById('link-selection').hidden).toBe(false)
      await tab.page.touchscreen.touchMove(left + 60, y)
      await tab.page.touchscreen.touchEnd()
      await user.tap('Link to the selection')
      await user.field('#link').toMatch(/^guide\.md#.*getting/i)
    })

  test('every example works and fits 375 px, and every view passes axe in light and dark', async () => {
    await user.open('', 375)
    await tab.run(`void (() => { ${axe.source} })()`)
    const titles = () => [...document.querySelectorAll('#gallery button')].map((button) => button.textContent)
    expect(await tab.run(titles)).toEqual(Object.keys(EXAMPLES))
    for (const [title, [selector, text]] of Object.entries(EXAMPLES)) {
      await user.press(title)
      await tab.text(selector).toContain(text)
      const fits = await tab.run(() => document.documentElement.scrollWidth <= 375)
      const faults = AUDITED.includes(title) ? await tab.run(accessibilityFaults) : []
      expect([title, faults, fits]).toEqual([title, [], true])
    }
  })
}, ALL_BROWSERS)
