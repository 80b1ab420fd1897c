import { generateKeyPair, sign } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { htmlPage, inBrowsers, serveWithLibrary } from '../support/browser.js'

const { privateKey, publicKey } = await generateKeyPair()
const parent = await serveWithLibrary({ 'index.html': htmlPage('') })
const childPage = (options, origin = new URL(parent.url).origin) =>
  htmlPage(`<script type="module">
    const reply = (data) => hpurl.replyToParent(data, '${origin}')
    await pause(300)
    reply('started')
    hpurl.onFrameParams((values) => reply({ ...values }), ${options})
  </script>`)
const child = await serveWithLibrary({
  'plain.html': childPage('{}'),
  'wrong.html': childPage('{}', 'https://other.example'),
  'signed.html': childPage(
    `{ view: hpurl.view, verify: (link) => hpurl.verify(link, '${publicKey}'), onError: (error) => reply(error.code) }`,
  ),
})
// Another host name as well as another port, so that the frame runs in another process.
const childUrl = child.url.replace('127.0.0.1', 'localhost')

inBrowsers((tab) => {
  const heard = () => tab.until(() => heard)
  async function embed(src, first = []) {
    await tab.page.goto(parent.url)
    return tab.run(
      (address, messages) => {
        window.frame = Object.assign(document.createElement('iframe'), { src: address })
        window.heard = []
        document.body.append(frame)
        hpurl.onFrameReply(frame, (data) => heard.push(data))
        for (const message of messages) hpurl.sendToFrame(frame, message)
        return history.length
      },
      childUrl + src,
      first,
    )
  }

  test('bursts and repeats arrive whole and in order, with no reload and no history entry', async () => {
    const length = await embed('plain.html#?from=src', [{ a: 'early' }, { a: 'early' }, {}])
    const early = ['started', { from: 'src' }, { a: 'early' }, { a: 'early' }, {}]
    await heard().toEqual(early)
    await tab.run(async () => {
      for (let n = 0; n < 600; n++) {
        hpurl.sendToFrame(frame, { n: n >> 1, pad: n % 100 ? null : 'é&:~:'.repeat(6000) })
        await pause(0)
      }
    })
    await tab.until(() => heard.length).toBe(605)
    expect(await tab.run(() => heard.slice(5).map(({ n }) => +n))).toEqual(
      Array.from({ length: 600 }, (_, n) => n >> 1),
    )
    expect(await tab.run(() => history.length)).toBe(length)
  })

  test("the src's own parameters are heard once", async () => {
    await embed('plain.html#?from=src')
    await heard().toEqual(['started', { from: 'src' }])
    await tab.run(() => hpurl.sendToFrame(frame, { n: 2, q: '' }, { view: hpurl.view }))
    await heard().toEqual(['started', { from: 'src' }, { n: '2' }])
  })

  test('a child can demand signed parameters', async () => {
    const [one, two] = await Promise.all(
      [1, 2].map((n) => sign(`${childUrl}signed.html#?n=${n}`, privateKey)),
    )
    await embed('signed.html', [one, { n: 9 }, one.replace('n=1', 'n=3'), two])
    await heard().toEqual(['started', { q: '', n: 1 }, 'UNSIGNED', 'BAD_SIGNATURE', { q: '', n: 2 }])
  })

  test('an answer goes only to its exact origin', async () => {
    await embed('wrong.html', [{ a: 1 }])
    await tab.run(() => pause(1500))
    await heard().toEqual([])
    const refusal = () =>
      Promise.resolve()
        .then(() => hpurl.replyToParent(1, '*'))
        .catch((error) => error.code)
    expect(await tab.run(refusal)).toBe('INVALID_OPTION')
    // The browsers report the mismatch in the child.
    tab.errors.splice(0)
  })
})
