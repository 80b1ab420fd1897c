import { generateKeyPair, sign } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { LINK, ok, refused, workspaceWithKeys } from '../../support/command.js'

const { hpurl, save, privateKey, publicKey, signed } = await workspaceWithKeys()

test('verify takes several keys, and says when a link expired', async () => {
  const pair = await generateKeyPair()
  const links = [signed, await sign(LINK, pair.privateKey, { expiresAt: 1e9 })]
  expect(hpurl(['verify', '--key', pair.publicKey, '--key', 'k.pub', ...links])).toMatchObject({
    status: 1,
    out: `ok ${signed}\nEXPIRED Expired at 2001-09-09T01:46:40.000Z (line 2)\n`,
  })
})

test.each(['-a', '-V', '-h', '--'])('a key that starts with %s is a key', (start) => {
  const key = `${start}qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo`
  expect(hpurl(['verify', '--key', key, signed])).toMatchObject({
    status: 1,
    out: expect.stringMatching(/^BAD_SIGNATURE /),
  })
})

test('the key may come from the environment, and --key overrules it', async () => {
  const env = { HPURL_PUBLIC_KEY: publicKey }
  expect(hpurl(['verify', signed], { env })).toEqual(ok(`ok ${signed}\n`))
  expect(hpurl(['verify', '--key', (await generateKeyPair()).publicKey, signed], { env }).status).toBe(1)
  expect(hpurl(['verify', signed])).toEqual(refused('HPURL_PUBLIC_KEY'))
})

test.each([
  ['ok', '--origin', 'https://b.example', '--origin', 'https://a.example', '--path', '/p'],
  ['WRONG_TARGET', '--origin', 'https://b.example'],
  ['WRONG_TARGET', '--path', '/login'],
  ['LIFETIME_TOO_LONG', '--max-lifetime', '1h'],
])('the verdict is %s with %s %s', (verdict, ...flags) => {
  expect(hpurl(['verify', '--key', 'k.pub', ...flags, signed]).out.split(' ')[0]).toBe(verdict)
})

test('a clock may be off by the tolerance', async () => {
  const late = await sign(LINK, privateKey, { expiresAt: Date.now() / 1000 - 60 })
  const statusWith = (tolerance) =>
    hpurl(['verify', '--key', 'k.pub', '--clock-tolerance', tolerance, late]).status
  expect(['1h', '30', 'soon'].map(statusWith)).toEqual([0, 1, 2])
})

test('a damaged link is refused with what happened to it, and a forged one is not repaired', () => {
  const links = [signed.replace('&', '&amp;'), signed.replace('a=1', 'a=2')]
  const { status, out } = hpurl(['verify', '--key', 'k.pub', ...links])
  expect([status, ...out.split('\n')]).toEqual([
    1,
    expect.stringMatching(/^UNSIGNED .*HTML.*As it was signed: \S+ \(line 1\)$/),
    'BAD_SIGNATURE The link was changed, or signed by another key (line 2)',
    '',
  ])
  expect(JSON.parse(hpurl(['verify', '--key', 'k.pub', '--json', links[0]]).out)).toMatchObject({
    ok: false,
    code: 'UNSIGNED',
    damage: [{ kind: 'html-escaped' }],
    repaired: signed,
  })
})

test('a key file may be DER, and another file may revoke its key', () => {
  const der = Buffer.from(`MCowBQYDK2VwAyEA${publicKey}`, 'base64url')
  save('key.der', der)
  save('revoked', `@revoked ${publicKey}\n`)
  const statusWith = (...keys) => hpurl(['verify', ...keys.map((key) => `--key=${key}`), signed]).status
  expect([statusWith('key.der'), statusWith(der.toString('base64'))]).toEqual([0, 0])
  expect([statusWith('key.der', 'revoked'), statusWith('revoked', 'key.der')]).toEqual([2, 2])
})
