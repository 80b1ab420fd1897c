import { readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ok, workspace } from '../../support/command.js'

const { hpurl, path } = workspace()

test('pack, unpack, seal and unseal', () => {
  const packed = hpurl(['pack', '--text'], { input: 'é\r\n'.repeat(99) }).out.trim()
  expect(hpurl(['unpack', '--text', '--param', 'd', `#?d=${packed}`])).toEqual(ok('é\r\n'.repeat(99)))
  expect(hpurl(['unpack', packed.slice(0, -3)]).status).toBe(1)
  expect([hpurl(['keygen', '--seal', '--out', 's']).out, statSync(path('s')).mode & 0o777]).toEqual([
    '',
    0o600,
  ])
  const sealed = hpurl(['seal', '--key', 's', '--context', 'c', '--expires', '1h', '{"user":7}']).out
  expect(
    hpurl(['unseal', '--context', 'c'], {
      input: sealed,
      env: { HPURL_SEAL_KEY: readFileSync(path('s'), 'utf8') },
    }),
  ).toEqual(ok('{"user":7}\n'))
  expect(hpurl(['unseal', '--key', 's', sealed])).toMatchObject({
    status: 1,
    err: expect.stringContaining('UNSEAL_FAILED'),
  })
})

test.each([
  [[], '4772fcdf652084477275df93', 'Grüße „Gruß“'],
  [['--encoding', 'shift_jis'], '8374834e838d8345', 'フクロウ'],
])('pack --text %j stores the text that the file says', (flags, hex, text) => {
  const packed = hpurl(['pack', '--text', ...flags], { input: Buffer.from(hex, 'hex') }).out
  expect(hpurl(['unpack', '--text', packed])).toEqual(ok(text))
})
