import { expect, onTestFinished, test } from 'vitest'
import * as invite from '../../../examples/invite/server.js'
import * as magicLink from '../../../examples/magic-link/server.js'
import { runtimePath } from '../../../scripts/runtimes.js'
import { startPostgres, startRedis } from '../../../scripts/servers.js'
import { inBrowsers } from '../../support/browser.js'
import { workspaceWithKeys } from '../../support/command.js'
import { startExample } from './example.js'

const { path, privateKey } = await workspaceWithKeys()
const OFFER = 'Sign in as ann@example.com?'
const SIGNED_IN = 'Signed in as ann@example.com.'
const INVITED = 'You are invited to Night owls as viewer.'
const WELCOME = 'Welcome to Night owls, viewer.'
const USED = 'This link has been used. Ask for a new one.'
const TRY_AGAIN = 'We cannot reach our server just now. Try again in a moment.'

/** Starts an example, and has its first page make a link. */
async function linkFrom(tab, { start }, ledgerUrl = '') {
  const requests = []
  const example = await start({ port: 0, log: (line) => requests.push(line), ledgerUrl })
  let closing
  const close = () => (closing ??= Promise.resolve(example.close()))
  onTestFinished(close)
  await tab.page.goto(example.url)
  await tab.page.click('button')
  await tab.text('#link').toContain('$=')
  const link = await tab.run(() => document.getElementById('link').href)

  async function open(address, text) {
    await tab.run((to) => void setTimeout(() => location.assign(to)), address)
    await tab.text('#status').toMatch(text)
    await tab.until(() => location.href).toBe(link.split('#')[0])
  }
  async function click(selector, text) {
    await tab.page.click(selector)
    await tab.text('#status').toBe(text)
  }
  const uses = () => requests.filter((line) => /^POST \/(sessions|members)/.test(line)).length
  return { link, url: example.url, close, open, click, uses }
}

async function signInOnce(tab, ledgerUrl) {
  const { link, url, open, click, uses } = await linkFrom(tab, magicLink, ledgerUrl)
  // As a mail scanner would: the page loads and runs, and nobody clicks.
  await open(link, OFFER)
  await tab.page.goto(url)
  expect(uses()).toBe(0)

  await open(link.replace('ann', 'bob'), 'This link was changed')
  for (const answer of [SIGNED_IN, USED]) {
    await open(link, OFFER)
    await click('#confirm', answer)
  }
}

inBrowsers((tab) => {
  test('a magic link signs in once, on a click', () => signInOnce(tab))

  for (const [name, example, offer, done] of [
    ['magic link', magicLink, OFFER, SIGNED_IN],
    ['invite', invite, INVITED, WELCOME],
  ]) {
    test(`${name}: a double click uses the link once, and a reload says what happened`, async () => {
      const { link, open, uses } = await linkFrom(tab, example)
      await open(link, offer)
      // In one task, so that the second click always comes before the first one's answer.
      await tab.page.$eval('#offer button', (button) => [button.click(), button.click()])
      await tab.text('#status').toBe(done)
      await tab.page.reload()
      await tab.text('#status').toBe(done)
      expect(uses()).toBe(1)
    })

    test(`${name}: a cut link gets words to act on`, async () => {
      const { link, open } = await linkFrom(tab, example)
      for (const cut of [link.slice(0, -9), link.split('&')[0]]) {
        await open(link, offer)
        await open(cut, 'This link is incomplete. Copy all of it from the mail, or ask for a new one.')
      }
      await tab.page.reload()
      await tab.text('#status').toMatch(/^Open the link in your mail/)
    })

    test(`${name}: with the server gone, the page says so and lets you try again`, async () => {
      const { link, open, click, close } = await linkFrom(tab, example)
      await open(link, offer)
      await close()
      await click('#offer button', TRY_AGAIN)
      const offered = () =>
        [...document.querySelectorAll('button:enabled')].filter((button) => button.offsetParent)
      await tab.until(`(${offered})().map(({ type }) => type)`).toEqual(['submit'])
      await open(link, TRY_AGAIN)
      await tab.until(`(${offered})().map(({ id }) => id)`).toEqual(['retry'])
    })
  }
})

inBrowsers(
  (tab) =>
    test.each([startRedis, startPostgres])('and so it does after %o', async (startServer) => {
      const server = await startServer()
      onTestFinished(server.remove)
      await signInOnce(tab, server.url)
    }),
  ['chromium'],
)

test('where the runtime has SQLite, a used link stays used after a crash', async () => {
  const settings = { HPURL_PRIVATE_KEY: privateKey, DATABASE_FILE: path('links.db'), LEDGER_URL: '' }
  const { origin, kill } = await startExample('magic-link', runtimePath('node22'), settings)
  const post = async (route, body) => (await fetch(origin + route, { method: 'POST', body })).text()
  const [used, unused] = [await post('/links', 'ann@example.com'), await post('/links', 'ann@example.com')]
  await post('/sessions', used)
  await kill()
  await startExample('magic-link', runtimePath('node22'), { ...settings, PORT: new URL(origin).port })
  expect([await post('/sessions', used), await post('/sessions', unused)]).toEqual([USED, SIGNED_IN])
})
