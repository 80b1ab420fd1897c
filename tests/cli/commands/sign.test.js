import { expect, test } from 'vitest'
import { LINK, refused, workspaceWithKeys } from '../../support/command.js'

const { hpurl, privateKey, publicKey } = await workspaceWithKeys()

test('sign and verify, with their flags', () => {
  const link = hpurl(['sign', '--scope', 'sorted,path', '--expires', '7d', '--embed-key', LINK], {
    env: { HPURL_PRIVATE_KEY: privateKey },
  }).out
  expect(JSON.parse(hpurl(['verify', '--key', 'k.pub', '--json'], { input: link }).out)).toMatchObject({
    ok: true,
    params: { a: '1' },
    scope: 17,
    key: publicKey,
  })
  expect(hpurl(['verify', '--key', publicKey, '--require', 'hostname', link])).toMatchObject({
    status: 1,
    out: expect.stringMatching(/^SCOPE_TOO_NARROW /),
  })
})

const expiryIn = (link) => Number(/_exp=(\d+)/.exec(link)[1])

test.each([
  ['--expires', '2131-03-09', '2131-03-09T00:00Z'],
  ['--expires', '2131-03-09 18:00+02:00', '2131-03-09T16:00Z'],
  ['--expires-at', '2131-03-09T18:00:05Z', '2131-03-09T18:00:05Z'],
  ['--expires-at', '5000000000', 5e12],
])('%s %s is an absolute expiry', (flag, time, expected) => {
  expect(expiryIn(hpurl(['sign', '--key', 'k', flag, time, LINK]).out)).toBe(new Date(expected) / 1000)
})

test.each([
  ['2131-03-09T18:00', 'with its zone'],
  ['2131-02-30', 'is not a time'],
  ['03/09/2131', 'is not a time'],
  ['2001-01-01', 'has passed'],
])('an expiry of %s is refused', (time, words) => {
  expect(hpurl(['sign', '--key', 'k', '--expires', time, LINK])).toEqual(refused(words))
})

test('a duration counts from the moment when a line is signed', () => {
  const shell = `{ echo '${LINK}'; until [ -s first ]; do sleep 0.1; done; sleep 1; echo '${LINK}'; } | "$@" | tee first`
  const [first, second] = hpurl(['sign', '--key', 'k', '--expires', '5s'], { shell }).out.trim().split('\n')
  expect(expiryIn(second)).toBeGreaterThan(expiryIn(first))
})

test('sign warns of bytes that it had to replace, and only of those', () => {
  const links = ['n=%EF%BF%BD', 'n=M%FCller', 'n=M%C3%BCller'].map((pair) => `https://a.example/#?${pair}`)
  expect(hpurl(['sign', '--key', 'k', ...links])).toMatchObject({
    status: 0,
    err: expect.stringMatching(/^hpurl: line 2: .*replaced.*\n$/),
  })
})

test('a table is not written over the key', () => {
  const table = (...args) => hpurl([...args, '--csv', '-'], { input: `link\n${LINK}\n` })
  expect(table('sign', '--from', 'link', '--key', 'k', '--out', './k')).toEqual(refused('never overwritten'))
  expect(table('verify', '--key', 'k.pub', '--out', 'k.pub')).toEqual(refused('never overwritten'))
})
