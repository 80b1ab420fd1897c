import { createPublicKey, verify as nodeVerify } from 'node:crypto'
import fc from 'fast-check'
import { diagnose, generateKeyPair, privateKeyFromSeed, publicKeyOf, sign, verify } from 'hpurl/sign'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { codeOf } from '../support/platform.js'

const privateKey = await privateKeyFromSeed('07'.repeat(32))
const publicKey = await publicKeyOf(privateKey)
const expiresAt = 4e9
const LINKS = await Promise.all([
  sign('https://app.example/login#?user=7', privateKey, { expiresAt }),
  sign('https://app.example/a%20b?z=1&next=%2Fhome#top?name=Ann+Lee&tag=%23a', privateKey, {
    expiresAt,
    embedKey: true,
  }),
  sign('https://app.example/#/join?team=7', privateKey, { scope: 63 }),
])
const [link] = LINKS

const kindsOf = async (...args) => (await diagnose(...args)).damage.map(({ kind }) => kind)
const insert = (text, at, added) => text.slice(0, at) + added + text.slice(at)
const inSearch = (added) => (text) =>
  text.replace(/^[^#]*/, (base) => base + (base.includes('?') ? '&' : '?') + added)
const redirected = (text) => `https://safe.example/go?url=${encodeURIComponent(text)}&data=05%7C01&reserved=0`

function proofpoint2(text) {
  const escaped = encodeURIComponent(text).replaceAll('-', '%2D').replaceAll('_', '%5F')
  return `https://filter.example/v2/url?u=${escaped.replaceAll('%2F', '_').replaceAll('%', '-')}&d=Dw&e=`
}

function proofpoint3(text) {
  const replaced = /[#+%]+/g
  const listed = Buffer.from(text.match(replaced).join('')).toString('base64url')
  const held = text.replace(replaced, (run) => (run.length > 1 ? `**${'ABC'[run.length - 2]}` : '*'))
  return `https://filter.example/v3/__${held}__;${listed}!!Ab1!cD2$`
}

/** [kind, damage]: it shows without a key. */
const EVIDENT = [
  ['html-escaped', (text) => text.replaceAll('&', '&amp;')],
  [
    'html-escaped',
    (text) => text.replaceAll('&', '&amp;').replaceAll('=', '&#x3D;').replaceAll('/', '&#47;'),
  ],
  ['html-escaped', (text) => text.replaceAll('&', '&amp;amp;')],
  ['html-escaped', (text) => text.replaceAll('&', '&#38;')],
  ['hash-escaped', (text) => text.replace('#', '%23')],
  ['hash-escaped', (text) => text.replace(/#.*/, encodeURIComponent)],
  ['redirector', redirected],
  ['redirector', (text) => redirected(redirected(text))],
  ['redirector', (text) => `https://t.example/c?id=3&to=${encodeURIComponent(encodeURIComponent(text))}`],
  ['tracker', inSearch('utm_source=mail&utm_medium=x')],
  ['tracker', (text) => text.replace('#', '?fbclid=Ab_1#')],
  ['tracker', (text) => `${text}&utm_source=mail`],
  ['tracker', (text) => `${text}&ref=news`],
  ['tracker', (text) => `${text}?mc_cid=1&mc_eid=2`],
  ...['.', ').', '!', '",', '%22', '&gt;', '…'].map((end) => ['punctuation', (text) => text + end]),
  ...['()', '<>', '""', "''", '“”', '[]', '**'].map(([open, close]) => [
    'punctuation',
    (text) => open + text + close,
  ]),
  ['punctuation', (text) => `[Sign in](${text})`],
  ['wrapped', (text) => insert(text, 12, ' ')],
  ['wrapped', (text) => text.replace(/.{40}(?=.)/g, '$& ')],
  ['wrapped', (text) => text.replace(/.{60}(?=.)/g, '$&\r\n> ')],
  ['wrapped', (text) => insert(text, -20, '%20')],
  ['wrapped', (text) => `${text}\u00a0`],
  ['punctuation', (text) => `\ufeff${text}`],
  ['quoted-printable', (text) => text.replaceAll('=', '=3D')],
  ['quoted-printable', (text) => text.replaceAll('=', '=3D').replace(/.{75}/g, '$&=\r\n')],
  ['json-escaped', (text) => text.replaceAll('&', '\\u0026').replaceAll('/', '\\/')],
  ['markdown', (text) => text.replace(/[_&]/g, '\\$&')],
  ['respelled', encodeURIComponent],
  ['redirector', (text) => `https://t.example/L0/${encodeURIComponent(text)}/1/0100`],
  ['redirector', proofpoint2],
  ['redirector', proofpoint3],
  ['directive', (text) => `${text}:~:text=owl`],
]

/** [kind, damage]: only a key tells it from a sound link. */
const HIDDEN = [
  ['tracker', inSearch('ref=news&n=2')],
  ['tracker', (text) => text.replace(/#[^?]*\?/, '$&utm_source=mail&')],
  ['redirector', (text) => `https://t.example/c?to=${text}`],
  ['wrapped', (text) => insert(text, text.indexOf('#') - 1, '%20')],
]

describe.each(LINKS)('%s', (signed) => {
  test('a sound link has no damage', async () => {
    expect([await diagnose(signed), await diagnose(new URL(signed), publicKey)]).toEqual([
      { damage: [] },
      { damage: [] },
    ])
  })

  test.each([...EVIDENT, ...HIDDEN])('%s is named and repaired (%#)', async (kind, damage) => {
    expect(await codeOf(verify(damage(signed), publicKey))).not.toBe('ok')
    expect(await diagnose(damage(signed), publicKey)).toEqual({
      damage: [{ kind, message: expect.any(String) }],
      repaired: signed,
    })
  })

  test.each(EVIDENT)('%s is named without a key, and not repaired (%#)', async (kind, damage) => {
    expect(await diagnose(damage(signed))).toEqual({ damage: [{ kind, message: expect.any(String) }] })
  })

  test('a space at any place is repaired', async () => {
    for (let at = 1; at < signed.length; at++) {
      const damaged = insert(signed, at, ' ')
      if ((await codeOf(verify(damaged, publicKey))) === 'ok') continue
      expect((await diagnose(damaged, publicKey)).repaired, damaged).toBe(signed)
    }
  })

  test('a cut at any place is named, and never repaired', async () => {
    const [hash, signature] = [signed.indexOf('#'), signed.indexOf('$=')]
    for (let length = hash + 3; length < signed.length; length++) {
      const { damage, repaired } = await diagnose(signed.slice(0, length), publicKey)
      const kind = length < signature + 2 ? 'unsigned' : 'cut'
      expect([damage.at(-1).kind, repaired], signed.slice(0, length)).toEqual([kind, undefined])
    }
  })
})

const byRouter = (text) => text.replace(/(?<=#[^?]*\?).*/, (query) => new URLSearchParams(query))

test("a router's spelling is named only where it does harm", async () => {
  expect(await diagnose(byRouter(link), publicKey)).toEqual({ damage: [] })
  for (const signed of LINKS.slice(1)) {
    expect(await kindsOf(byRouter(signed))).toEqual(['respelled'])
    expect((await diagnose(byRouter(signed), publicKey)).repaired).toBe(signed)
  }
})

test.each([
  ['"%40" as "@"', (text) => text.replace('%40', '@')],
  ['"+" as "%20"', (text) => text.replaceAll('+', '%20')],
  ['"%" as "%25"', encodeURI],
])('values with %s are repaired', async (_, damage) => {
  const signed = await sign('https://app.example/#?to=Ann + Bö&mail=ann@a.example', privateKey)
  expect(await diagnose(damage(signed), publicKey)).toEqual({
    damage: [{ kind: 'respelled', message: expect.any(String) }],
    repaired: signed,
  })
})

test('spaces that verify ignores are no damage, and a link that stands twice has no tracker', async () => {
  expect(await kindsOf(` \t${link} \r\n`)).toEqual([])
  for (const twice of [`${link}<${link}>`, link + link])
    expect(await diagnose(twice, publicKey)).toMatchObject({
      damage: [{ kind: 'punctuation' }],
      repaired: link,
    })
})

test('kinds of damage combine, in any order', async () => {
  const steps = [
    ['html-escaped', (text) => text.replaceAll('&', '&amp;')],
    ['redirector', redirected],
    ['punctuation', (text) => `(${text}).`],
    ['wrapped', (text) => insert(text, 70, ' ')],
  ]
  const first = [
    ['respelled', byRouter],
    ['tracker', (text) => `${inSearch('gclid=1')(text)}?utm_source=x`],
    ['hash-escaped', (text) => text.replace('#', '%23')],
  ]
  const property = fc.asyncProperty(
    fc.subarray(first),
    fc.shuffledSubarray(steps, { minLength: 1 }),
    async (inner, outer) => {
      const all = [...inner, ...outer]
      const damaged = all.reduce((text, [, damage]) => damage(text), LINKS[1])
      const { damage, repaired } = await diagnose(damaged, publicKey)
      expect([damage.map(({ kind }) => kind).sort(), repaired], damaged).toEqual([
        all.map(([kind]) => kind).sort(),
        LINKS[1],
      ])
    },
  )
  await fc.assert(property, { numRuns: 300 })
})

test('every link that a Markdown renderer breaks is repaired', async () => {
  const markdown = new MarkdownIt()
  let broken = 0
  for (let user = 0; user < 2000; user++) {
    const signed = await sign(`https://app.example/login#?user=${user}`, privateKey, { expiresAt })
    const html = markdown.renderInline(signed)
    const shown = html.replace(/<\/?\w+>/g, '').replaceAll('&amp;', '&')
    if (shown === signed) continue
    broken++
    expect(await diagnose(shown, publicKey), signed).toMatchObject({
      damage: [{ kind: 'markdown' }],
      repaired: signed,
    })
    expect((await diagnose(`${shown}&utm_source=x.`, publicKey)).repaired).toBe(signed)
    expect((await diagnose(html, publicKey)).repaired).toBe(signed)
    if (!shown.includes('_exp')) expect(await kindsOf(shown)).toEqual(['markdown'])
  }
  expect(broken).toBeGreaterThan(20)
})

test("a link signed with a campaign's parameters keeps them", async () => {
  const signed = await sign('https://app.example/?utm_source=ours#?a=1', privateKey)
  expect(await diagnose(signed, publicKey)).toEqual({ damage: [] })
  expect((await diagnose(`${signed}.`, publicKey)).repaired).toBe(signed)
  expect((await diagnose(inSearch('utm_medium=theirs')(signed), publicKey)).repaired).toBe(signed)
})

test('a tracker outside the scope is no damage, and neither is an expiry', async () => {
  const signed = await sign('https://app.example/#?a=1', privateKey, { scope: 95, expiresAt: 1 })
  expect(await kindsOf(inSearch('utm_source=x')(signed))).toEqual([])
  expect(await kindsOf(signed, publicKey)).toEqual([])
})

test('a forgery is never repaired, damaged or not', async () => {
  const forged = link.replace('user=7', 'user=1')
  expect(await diagnose(forged, publicKey)).toEqual({
    damage: [{ kind: 'altered', message: expect.any(String) }],
  })
  expect(await kindsOf(link, (await generateKeyPair()).publicKey)).toEqual(['altered'])
  for (const [kind, damage] of EVIDENT) {
    const { repaired, damage: found } = await diagnose(damage(forged), publicKey)
    const evident = kind === 'tracker' ? [] : [kind]
    expect([repaired, found.map((item) => item.kind)]).toEqual([undefined, [...evident, 'altered']])
  }
})

test.each([
  ['not a link', 'malformed'],
  [link.split('#')[0], 'no-fragment'],
  [link.replace('user=7', '_exp=1'), 'malformed'],
  [redirected('https://app.example/login'), 'no-fragment'],
])('%s is beyond repair', async (text, kind) => expect((await kindsOf(text, publicKey)).at(-1)).toBe(kind))

test('the work is bounded', async () => {
  const key = createPublicKey(privateKey)
  let checks = 0
  const counting = {
    publicKey,
    verify(message, signature) {
      checks++
      return nodeVerify(null, message, key, signature)
    },
  }
  const forged = link.replace('user=7', `a=${'+'.repeat(500)}`).replace('#', `?${'a=1&'.repeat(500)}#`)
  await diagnose(forged, counting)
  expect(checks).toBeLessThanOrEqual(200)
})

test('wrong arguments are refused', async () => {
  expect(await codeOf(diagnose(undefined))).toBe('UNSUPPORTED_LINK')
  expect(await codeOf(diagnose(link, privateKey))).toBe('INVALID_KEY')
  expect(await codeOf(diagnose('x'.repeat(2 ** 21 + 1)))).toBe('TOO_LARGE')
})

test.each([
  ['https://app.example/join', 'https://app.example/join/'],
  ['https://app.example/join/?z=1', 'https://app.example/join?z=1'],
  ['https://app.example/join', 'https://www.app.example/join'],
  ['https://www.app.example/', 'https://app.example/'],
  ['http://app.example/join', 'https://www.app.example/join/'],
])('a redirect from %s to %s is named and undone', async (from, to) => {
  const signed = await sign(`${from}#?team=7`, privateKey)
  const arrived = signed.replace(from, to)
  expect(await diagnose(arrived, publicKey)).toMatchObject({
    damage: [{ kind: 'redirected' }],
    repaired: signed,
  })
  expect(await kindsOf(`${arrived}&utm_source=mail`, publicKey)).toEqual(['tracker', 'redirected'])
  expect(await kindsOf(arrived.replace('team=7', 'team=8'), publicKey)).toEqual(['altered'])
})

test("a changed link's own campaign parameters are not blamed", async () => {
  const signed = await sign('https://app.example/join?utm_source=mail#?team=7', privateKey)
  expect(await kindsOf(signed.replace('team=7', 'team=8'), publicKey)).toEqual(['altered'])
})
