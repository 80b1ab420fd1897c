import fc from 'fast-check'
import { entries, stripDirective } from 'hpurl'
import { generateKeyPair, sign, verify } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { anyLink } from '../support/arbitraries.js'
import { htmlPage, inBrowsers, serveWithLibrary } from '../support/browser.js'
import { ALL_PASS, vectors } from '../support/vectors.js'

const { url } = await serveWithLibrary({ 'index.html': htmlPage(''), 'a/b%5E%7C.html': htmlPage('') })
const { privateKey, publicKey } = await generateKeyPair()

inBrowsers((tab) => {
  test('the published vectors pass', async () => {
    await tab.page.goto(url)
    // As JSON, which carries lone surrogates into the page whole.
    expect(await tab.run((json) => hpurl.runVectors(JSON.parse(json)), JSON.stringify(vectors))).toEqual(
      ALL_PASS,
    )
  })

  test("the readers equal this browser's platform", async () => {
    await tab.page.goto(url)
    // Whole addresses, because Firefox does not trim the end of a bare "#…" as the URL Standard asks.
    const links = fc.sample(anyLink, 2000).map((link) => url + link)
    const read = (json) => {
      const both = JSON.parse(json).map((link) => [
        hpurl.entries(link),
        [...new URLSearchParams(/\?.*/.exec(new URL(link).hash)?.[0])],
      ])
      return JSON.stringify(both)
    }
    expect(JSON.parse(await tab.run(read, JSON.stringify(links)))).toEqual(
      links.map((link) => [entries(link), entries(link)]),
    )
  })

  test('a link signed on Node verifies from the address bar, and the reverse', async () => {
    await tab.page.goto(
      await sign(`${url}a/.x/../b^|.html?s='é#größe^\`?q=東京 a:~b&id=x-`, privateKey, { expiresIn: 600 }),
    )
    expect(await tab.run(async (key) => (await hpurl.verify(location, key)).entries, publicKey)).toEqual([
      ['q', '東京 a:~b'],
      ['id', 'x-'],
    ])
    const made = await tab.run(async () => {
      const pair = await crypto.subtle.generateKey('Ed25519', false, ['sign', 'verify'])
      const link = await hpurl.sign(location, pair, { embedKey: true })
      const alone = await hpurl
        .sign(location, pair.privateKey, { embedKey: true })
        .catch((error) => error.code)
      return { link, alone, key: (await hpurl.verify(link, pair.publicKey)).key }
    })
    expect([(await verify(made.link, made.key)).params.id, made.alone]).toEqual(['x-', 'INVALID_KEY'])
  })

  test('without WebCrypto the error says so', async () => {
    await tab.page.goto(url)
    const attempt = (key) => {
      Object.defineProperty(crypto, 'subtle', { value: undefined })
      return hpurl.verify(location, key).catch((error) => `${error.code} ${error.message}`)
    }
    expect(await tab.run(attempt, publicKey)).toMatch(/^UNAVAILABLE WebCrypto.*https/)
  })

  test.each(['#s?a=1&:~:text=x', '#:~:text=x'])('a page sees %s as stripDirective says', async (fragment) => {
    await tab.page.goto(url + fragment)
    expect(await tab.run(() => location.href.replace(/#$/, ''))).toBe(stripDirective(url + fragment))
  })
})
