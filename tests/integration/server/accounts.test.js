// examples/accounts, started as a user starts it. One person has the browser, and the others post with fetch.
import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runtimePath } from '../../../scripts/runtimes.js'
import { inBrowsers } from '../../support/browser.js'
import { workspace } from '../../support/command.js'
import { startExample } from './example.js'

const { folder, path } = workspace()
const USED = 'This link has been used. Ask for a new one.'
const REVOKED = 'This link is no longer valid. Ask for a new one.'

async function startApp(node, { port = 0, file = path(`${randomUUID()}.db`) } = {}) {
  const { origin, log, kill } = await startExample('accounts', node, { PORT: port, DATABASE_FILE: file })
  const lastMail = async () => (await (await fetch(`${origin}/outbox`)).json())[0]

  function visitor() {
    const cookies = new Map()
    const headers = () => ({ origin, cookie: [...cookies.values()].join('; ') })
    async function post(route, fields) {
      const body = new URLSearchParams(fields)
      const response = await fetch(origin + route, { method: 'POST', headers: headers(), body })
      for (const cookie of response.headers.getSetCookie())
        cookies.set(cookie.split('=')[0], cookie.split(';')[0])
      return response.text()
    }
    return {
      post,
      me: async () => (await fetch(`${origin}/me`, { headers: headers() })).json(),
      linkFrom: (route, fields) => post(route, fields).then(async () => (await lastMail()).link),
    }
  }

  async function member(email) {
    const person = visitor()
    const link = await person.linkFrom('/login/ask', { email })
    expect(await person.post('/login', { link })).toBe(`Signed in as ${email}.`)
    return person
  }

  return { origin, file, log, kill, lastMail, visitor, member }
}

/** The app, and what a person does with it in the tab. */
async function visit(tab, node) {
  const app = await startApp(node)
  const says = (text) => tab.text('#status').toBe(text)
  async function home() {
    await tab.page.goto(app.origin)
    await tab.text('#account').toContain('igned in')
  }
  async function press(route, fields = {}) {
    await home()
    for (const [selector, value] of Object.entries(fields))
      await tab.page.$eval(selector, (input, text) => Object.assign(input, { value: text }) && null, value)
    await tab.page.click(`[formaction="${route}"]`)
    await tab.text('#status').not.toBe('')
    return tab.page.$eval('#outbox a', (anchor) => anchor.href)
  }
  async function open(link, text) {
    await home()
    await tab.page.goto(link)
    await says(text)
  }
  async function accept(text) {
    await tab.page.click('#offer button')
    await says(text)
  }
  const login = await press('/login/ask')
  await open(login, 'Sign in as ann@example.com?')
  expect(await tab.run(() => location.href)).toBe(`${app.origin}/login`)
  await accept('Signed in as ann@example.com.')
  return { ...app, login, says, home, press, open, accept }
}

function testFlows(tab, node) {
  test('a login link works once, and only in the browser that asked', async () => {
    const app = await visit(tab, node)
    await app.open(app.login, USED)
    const bob = app.visitor()
    const link = await bob.linkFrom('/login/ask', { email: 'bob@example.com' })
    await app.open(link, 'Open this link in the browser where you asked for it, or ask for a new one here.')
    expect(await bob.post('/login', { link })).toBe('Signed in as bob@example.com.')
  })

  test('a reset sets the password, and ends the other links and sessions', async () => {
    const app = await visit(tab, node)
    const elsewhere = await app.member('ann@example.com')
    await app.press('/logout')
    const [older, link] = [await app.press('/reset/ask'), await app.press('/reset/ask')]
    await app.open(link, 'Choose a new password for ann@example.com.')
    await tab.page.type('#password input', 'barn')
    await app.accept('Choose a password of 8 characters or more.')
    await tab.page.type('#password input', 'barn')
    await app.accept('Your password is changed.')
    for (const dead of [older, link]) await app.open(dead, REVOKED)
    expect(await elsewhere.me()).toEqual({})
    await app.press('/login/password', { '#enter [name=password]': 'barn' })
    await app.says('The address or the password is wrong.')
    await app.press('/login/password', { '#enter [name=password]': 'barnbarn' })
    await app.says('Signed in as ann@example.com.')
  })

  test('only the latest new address can be confirmed', async () => {
    const app = await visit(tab, node)
    const slip = await app.press('/confirm/ask', { '#move input': 'an@owls.example' })
    const link = await app.press('/confirm/ask', { '#move input': 'ann+club@owls.example' })
    await app.open(slip, REVOKED)
    await app.open(link, 'Use ann+club@owls.example from now on?')
    await app.accept('Your address is now ann+club@owls.example.')
    await app.home()
    await tab.text('#account').toContain('Signed in as ann+club@owls.example.')
  })

  test('an invitation seats five people, and can be withdrawn', async () => {
    const app = await visit(tab, node)
    const bob = await app.member('bob@example.com')
    const link = await bob.linkFrom('/join/ask')
    await app.open(link, 'Join the team of bob@example.com? Seats left: 5.')
    await app.accept('Welcome to the team of bob@example.com.')
    await app.open(link, 'Join the team of bob@example.com? Seats left: 4.')
    await app.accept('You are in the team of bob@example.com already.')
    expect(await app.visitor().post('/join', { link })).toMatch(/^Sign in first/)
    const guests = []
    for (const name of 'cdefgh') guests.push(await app.member(`${name}@example.com`))
    const answers = await Promise.all(guests.map((guest) => guest.post('/join', { link })))
    expect(answers.sort()).toEqual([USED, USED, ...Array(4).fill('Welcome to the team of bob@example.com.')])

    const own = await app.press('/join/ask')
    await app.press('/join/revoke')
    await app.open(own, REVOKED)
    expect(await bob.post('/join', { link: own })).toBe(REVOKED)
  })

  test('an unsubscribe link works from its page, and again from the one-click address', async () => {
    const app = await visit(tab, node)
    const link = await app.press('/newsletter')
    const oneClick = (await app.lastMail()).headers['List-Unsubscribe'].slice(1, -1)
    for (const address of [link, oneClick]) {
      await app.press('/newsletter')
      await app.open(address, 'Stop the newsletter?')
      await app.accept('You get no more newsletters.')
      await app.home()
      await tab.text('#account').toContain('Newsletter: off.')
    }
  })
}

inBrowsers(
  (tab) => {
    const node = runtimePath('node22')
    testFlows(tab, node)

    test('a download link saves its file three times', async () => {
      const app = await visit(tab, node)
      const session = await tab.browser.target().createCDPSession()
      await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder })
      const link = await app.press('/download/ask')
      await app.open(link, 'Download birds.csv? Downloads left: 3.')
      await app.accept('Your download has started.')
      const contents = readFileSync('examples/documents/birds.csv', 'utf8')
      const saved = () => existsSync(path('birds.csv')) && readFileSync(path('birds.csv'), 'utf8')
      await expect.poll(saved, { timeout: 30_000 }).toBe(contents)
      for (const answer of [contents, contents, USED])
        expect(await app.visitor().post('/download', { link })).toBe(answer)
      await app.open(link, USED)
    })
  },
  ['chromium'],
)

// Node 20 has no node:sqlite, so there this runs the app in memory.
inBrowsers((tab) => testFlows(tab, process.execPath), ['firefox'])

test("a provider's one-click POST unsubscribes, in either encoding, and nothing else does", async () => {
  const app = await startApp(process.execPath)
  const ann = await app.member('ann@example.com')
  await ann.post('/newsletter')
  const { headers } = await app.lastMail()
  const [, address] = /^<([^\s#<>]+)>$/.exec(headers['List-Unsubscribe'])
  const pairs = new URLSearchParams(headers['List-Unsubscribe-Post'])
  const multipart = new FormData()
  multipart.set(...[...pairs][0])
  const statusOf = async (url, body) =>
    (await fetch(url, { method: body === undefined ? 'GET' : 'POST', body, redirect: 'manual' })).status

  const login = await ann.linkFrom('/login/ask', { email: 'ann@example.com' })
  expect([
    await statusOf(address),
    await statusOf(address, 'not a form'),
    await statusOf(address, new URLSearchParams()),
    await statusOf(address.replace('user=1', 'user=2'), pairs),
    await statusOf(login.replace('login#', 'unsubscribe'), pairs),
    await statusOf(`${app.origin}/login/ask`, new URLSearchParams({ email: 'from@another.example' })),
  ]).toEqual([303, 400, 400, 403, 403, 400])
  expect((await ann.me()).isSubscribed).toBe(true)

  for (const [url, body] of [
    [address, pairs],
    [address, multipart],
    [address.replace('$', '%24'), pairs],
  ]) {
    await ann.post('/newsletter')
    expect([await statusOf(url, body), (await ann.me()).isSubscribed]).toEqual([200, false])
  }
  expect(app.log.join()).not.toContain('_nonce')
})

test('with SQLite, a rollback gives a use back, and links and their uses outlast a crash', async () => {
  const node = runtimePath('node22')
  const app = await startApp(node)
  expect(app.log).toEqual([`Accounts and used links are kept in ${app.file}`])
  const [ann, bob] = [await app.member('ann@example.com'), await app.member('bob@example.com')]
  const link = await ann.linkFrom('/confirm/ask', { email: 'bob@example.com' })
  expect(await ann.post('/confirm', { link })).toBe('That address has an account already.')
  await bob.post('/confirm', { link: await bob.linkFrom('/confirm/ask', { email: 'rob@example.com' }) })
  const download = await ann.linkFrom('/download/ask', { file: 'notes.txt' })
  await ann.post('/download', { link: download })

  await app.kill()
  await startApp(node, { port: new URL(app.origin).port, file: app.file })
  expect(await ann.post('/download/preview', { link: download })).toBe(
    'Download notes.txt? Downloads left: 2.',
  )
  expect(await ann.post('/confirm', { link })).toBe('Your address is now bob@example.com.')
})
