// A library that holds keys as numbers can lose a zero byte at either end. It meets such a key once in 256 times.
import { createHash } from 'node:crypto'
import { get } from 'hpurl'
import { privateKeyFromSeed, publicKeyOf, sign } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { ALL_BROWSERS, htmlPage, inBrowsers, serveWithLibrary } from '../support/browser.js'

const { url } = await serveWithLibrary({ 'index.html': htmlPage('') })
const LINK = 'https://app.example/#?team=owls'

/** The first of a fixed row of keys whose `part` has a zero at `index`, with what Node makes of it. */
async function withZeroIn(part, index) {
  for (let count = 0; ; count++) {
    const seed = createHash('sha256').update(`${count}`).digest()
    const privateKey = await privateKeyFromSeed(seed)
    const [publicKey, link] = [await publicKeyOf(privateKey), await sign(LINK, privateKey)]
    const bytes = Buffer.from({ seed, publicKey, signature: get(link, '$') }[part], 'base64url')
    if (bytes[index] === 0) return { seed, privateKey, publicKey, link }
  }
}

inBrowsers((tab) => {
  const signIn = (privateKey) =>
    tab.run(
      (link, key) => hpurl.sign(link, key).catch((error) => `${error.code} ${error.message}`),
      LINK,
      privateKey,
    )

  test.each([
    ['seed', 31],
    ['publicKey', 0],
    ['publicKey', 31],
    ['signature', 0],
    ['signature', 31],
    ['signature', 32],
    ['signature', 63],
  ])('a link is signed and verified when its %s has a zero at %i', async (part, index) => {
    const { privateKey, publicKey, link } = await withZeroIn(part, index)
    await tab.page.goto(url)
    expect(await signIn(privateKey)).toBe(link)
    expect(await tab.run(async (...given) => (await hpurl.verify(...given)).key, link, publicKey)).toBe(
      publicKey,
    )
  })

  test('a private key that starts with a zero signs, or the error blames the key; as a CryptoKey it signs', async () => {
    const { seed, privateKey, publicKey, link } = await withZeroIn('seed', 0)
    await tab.page.goto(url)
    const refusal = expect.stringMatching(/^UNAVAILABLE WebCrypto refuses this key.*first byte is 0/)
    // A later WebKitGTK may take the key.
    expect(tab.name === 'webkit' ? [link, refusal] : [link]).toContainEqual(await signIn(privateKey))

    const jwk = { kty: 'OKP', crv: 'Ed25519', d: seed.toString('base64url'), x: publicKey }
    const signAsCryptoKey = async (unsigned, key) =>
      hpurl.sign(unsigned, await crypto.subtle.importKey('jwk', key, 'Ed25519', true, ['sign']))
    expect(await tab.run(signAsCryptoKey, LINK, jwk)).toBe(link)
  })

  test('a key is made though the first random bytes start with a zero', async () => {
    await tab.page.goto(url)
    const pair = await tab.run(() => {
      crypto.getRandomValues = (bytes) => {
        delete crypto.getRandomValues
        return crypto.getRandomValues(bytes).fill(0, 0, 1)
      }
      return hpurl.generateKeyPair()
    })
    expect(await publicKeyOf(pair.privateKey)).toBe(pair.publicKey)
    expect(await signIn(pair.privateKey)).toBe(await sign(LINK, pair.privateKey))
  })
}, ALL_BROWSERS)
