import { expect, test } from 'vitest'
import { ok, workspace } from '../../support/command.js'

const { hpurl } = workspace()

test('parse, get and set', () => {
  expect(hpurl(['parse', '#top?a=1&t=x&t=y&__proto__=p', '/p'])).toEqual(
    ok('{"prefix":"top","params":{"a":"1","t":["x","y"],"__proto__":"p"}}\n{"prefix":null,"params":{}}\n'),
  )
  expect(hpurl(['get', '#?q=snowy+owl', 'q'])).toEqual(ok('snowy owl\n'))
  expect(hpurl(['get', '#?q=', 'x'])).toMatchObject({ status: 1, out: '' })
  expect(hpurl(['set', '/p#?q=1&z=2', 't=a=b', 't=c', '--delete', 'q', '--prefix', 'top'])).toEqual(
    ok('/p#top?z=2&t=a%3Db&t=c\n'),
  )
})
