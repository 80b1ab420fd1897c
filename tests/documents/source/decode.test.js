import { select } from 'hpurl/documents'
import { describe, expect, test } from 'vitest'
import { SAVED_AS } from '../../support/command.js'
import { textsOf } from '../../support/following.js'
import { codeOf } from '../../support/platform.js'

describe.each(Object.entries(SAVED_AS))('a file saved as %s', (_, save) => {
  test.each([
    ['a.txt#L2C1-L2C8', 'one\ncafé 5€\n'],
    ['a.CSV#cell=2,2', 'a;b\n\n1;café 5€\n'],
    ['a.json#/a', '{\n"a": "café 5€"\n}\n'],
    ['a.yaml#/a/b', 'a:\n  b: café 5€\nc: 1\n'],
    ['a.html#a', '<!doctype html>\n<p id=a>café 5€</p>\n'],
    ['#element(/1/1)', '<?xml version="1.0"?>\n<r>\n<a>café 5€</a></r>\n'],
  ])('%s', async (link, text) => expect(await textsOf(link, save(text))).toEqual(['café 5€']))
})

test('a stray NUL does not make text binary', async () =>
  expect(await textsOf('a.txt#L2', Buffer.from('one\0\ntwo'))).toEqual(['two']))

test('a declared encoding is used', async () => {
  const cyrillic = (head) => Buffer.from(`${head}<p id="a" xml:id="a">\xe4\xe0</p>`, 'latin1')
  expect(await textsOf('a.html#a', cyrillic('<meta charset=windows-1251>'))).toEqual(['да'])
  expect(await textsOf('a.xml#a', cyrillic('<?xml version="1.0" encoding="windows-1251"?>'))).toEqual(['да'])
  expect(await textsOf('#a', cyrillic(''), { type: 'text/html; charset=windows-1251' })).toEqual(['да'])
})

const bytes = (text) => Buffer.from(text, 'latin1')

test.each([
  ['<!-- <meta charset="iso-8859-1"> --><meta charset="utf-8">', 'caf\xc3\xa9', 'café'],
  ['<?xml version="1.0" encoding="iso-8859-1"?><meta charset="utf-8">', 'caf\xc3\xa9', 'café'],
  ['<?xml version="1.0" encoding="koi8-r"?>', '\xc4\xc1', 'да'],
  ['<meta name="about" content="charset=koi8-r">', 'caf\xc3\xa9', 'café'],
  ['<meta charset=euc-kr>', '\x8c\x63', '똠'],
  ['<meta charset=gb2312>', '\x95\x32\x82\x36', '𠀀'],
  ['<meta charset=big5>', '\x9d\xef', '嘅'],
  ['<meta charset=iso-8859-16>', '\xba', 'ș'],
])('a page with %s is read as a browser reads it', async (head, written, text) =>
  expect(await textsOf('a.html#a', bytes(`${head}<p id=a>${written}`))).toEqual([text]),
)

test.each([
  ['Gr\xfc\xdfe \x84Gru\xdf\x93', 'Grüße „Gruß“'],
  ['\x84Gru\xdf\x93', '„Gruß“'],
  ['caf\xc3\xa9 \xff', 'café \ufffd'],
  ['a \xef\xbf\xbd', 'a \ufffd'],
])('undeclared %j is %s', async (written, text) =>
  expect(await textsOf('a.txt#', bytes(written))).toEqual([text]),
)

test('the encoding option comes after a BOM, and before all else', async () => {
  expect(
    await textsOf('a.html#a', bytes('<meta charset=utf-8><p id=a>\x82\xa0'), { encoding: 'Shift_JIS' }),
  ).toEqual(['あ'])
  expect(await textsOf('a.txt#', bytes('\xe9'), { encoding: 'utf-8' })).toEqual(['\ufffd'])
  expect(await textsOf('a.txt#', Buffer.from('\ufeffé'), { encoding: 'koi8-r' })).toEqual(['é'])
  expect(await codeOf(select('a.txt#', 'a', { encoding: 'klingon' }))).toBe('INVALID_OPTION')
})
