import { sign } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { workspaceWithKeys } from '../../support/command.js'

const { hpurl, privateKey, signed } = await workspaceWithKeys()

test('explain gives readings and coverage, and hides tokens', async () => {
  const { out } = hpurl([
    'explain',
    await sign('https://a.example/m.mp4#t=10,20?lang=fi', privateKey, { scope: 95 }),
  ])
  for (const words of ['from 10 s to 20 s', 'lang = fi', 'does not cover search'])
    expect(out).toContain(words)
  expect(hpurl(['explain', 'a.txt#line=5,2']).out).toContain('RFC 5147')
  for (const flags of [[], ['--json']]) {
    expect(
      hpurl(['explain', ...flags, '#token_type=Bearer&access_token=SECRET?id_token=SECRET']).out,
    ).toMatch(/^(?!.*SECRET).*OAuth/s)
  }
})

test('explain names damage, and repairs it only with a key', () => {
  const damaged = signed.replace('#', '%23')
  expect(hpurl(['explain', damaged]).out).toMatch(/\nDamage .*"%23"\n$/)
  expect(hpurl(['explain', '--key', 'k.pub', damaged]).out).toContain(`As it was signed: ${signed}`)
  for (const link of [signed, 'https://a.example/?utm_source=x#top.'])
    expect(hpurl(['explain', link]).out).not.toContain('Damage')
})

test('with a key, a changed link is said to be changed', () => {
  expect(hpurl(['explain', '--key', 'k.pub', signed.replace('a=1', 'a=2')]).out).toMatch(
    /^Damage .*was changed/m,
  )
})
