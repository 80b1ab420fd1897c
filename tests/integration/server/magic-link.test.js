import { expect, onTestFinished, test } from 'vitest'
import { start } from '../../../examples/magic-link/server.js'
import { startPostgres, startRedis } from '../../../scripts/servers.js'
import { inBrowsers } from '../../support/browser.js'

async function signInOnce(tab, ledgerUrl) {
  const requests = []
  const example = await start({ port: 0, log: (line) => requests.push(line), ledgerUrl })
  onTestFinished(example.close)
  await tab.page.goto(example.url)
  await tab.page.click('button')
  await tab.text('#link').toContain('email=ann%40example.com')
  const link = await tab.run(() => document.getElementById('link').href)

  const open = async (address) => {
    await tab.run((to) => void setTimeout(() => location.assign(to)), address)
    await tab.text('#status').toBe('One more click.')
    await tab.until(() => location.href).toBe(`${example.url}login.html`)
  }
  // As a mail scanner would: the page loads and runs, and nobody clicks.
  await open(link)
  await tab.settle()
  expect(requests).not.toContain('POST /sessions')
  await tab.page.goto(example.url)

  for (const [address, answer] of [
    [link.replace('ann', 'bob'), 'The link was changed, or signed by another key.'],
    [link, 'Signed in as ann@example.com.'],
    [link, 'This link has been used.'],
  ]) {
    await open(address)
    await tab.page.click('#confirm')
    await tab.text('#status').toBe(answer)
  }
}

inBrowsers((tab) => test('a magic link signs in once, on a click', () => signInOnce(tab, '')))

inBrowsers(
  (tab) =>
    test.each([startRedis, startPostgres])('and so it does after %o', async (startServer) => {
      const server = await startServer()
      onTestFinished(server.remove)
      await signInOnce(tab, server.url)
    }),
  ['chromium'],
)
