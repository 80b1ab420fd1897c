import { describe, format, hideTokens, identify } from 'hpurl/fragments'
import { expect, test } from 'vitest'

test('tokens are hidden wherever they stand', () => {
  expect(hideTokens('/cb?id_token=A#/r?access%5Ftoken=B?x=1&token_type=Bearer&token=C')).toBe(
    '/cb?id_token=(hidden)#/r?access%5Ftoken=(hidden)&token_type=Bearer&token=(hidden)',
  )
})

test.each(['code=SECRET&state=x', 'code=SECRET&id_token=SECRET', 'access_token=SECRET&token_type=Bearer'])(
  '#%s is a response, and nothing that is shown holds its secrets',
  (fragment) => {
    const readings = identify(`/cb#${fragment}`)
    expect([readings[0].kind, format(readings[0])]).toEqual(['oauth', fragment])
    for (const link of ['/cb#', '/cb?', '/#/cb?', '/#!'].map((start) => start + fragment))
      expect([hideTokens(link), ...identify(link).map(describe)].join()).not.toContain('SECRET')
  },
)

test.each(['#code=print(1)', '#?code=94110&state=CA', '/?state=CA#code=1'])(
  'the code in %s is no secret',
  (link) => {
    expect(hideTokens(link)).toBe(link)
    expect(identify(link).map(({ kind }) => kind)).not.toContain('oauth')
  },
)
