import { expect, test } from 'vitest'
import { ok, refused, workspaceWithKeys } from '../../support/command.js'

const { hpurl, save } = await workspaceWithKeys()

test('select and cite', () => {
  save('my #1 data.CSV', 'a;b\n1;"x;y"\n')
  expect(hpurl(['cite', 'my #1 data.CSV', 'x;y'])).toEqual(ok('my %231 data.CSV#cell=2,2\n'))
  expect(hpurl(['select', 'my #1 data.CSV#row=2?hl=1'])).toEqual(ok('1;"x;y"\n'))
  expect(
    JSON.parse(
      hpurl(['select', 'https://a.example/get?id=1#col=1', '--json', '--file', 'my #1 data.CSV']).out,
    ),
  ).toMatchObject([{ rows: [['a'], ['1']] }])
  expect(hpurl(['select', 'https://a.example/p.html#b'], { input: '<b id=b>x</b>' })).toEqual(
    ok('<b id="b">x</b>\n'),
  )
  expect(hpurl(['select', 'my #1 data.CSV#row=1;col=2'])).toMatchObject({
    status: 1,
    out: '',
    err: expect.stringContaining('RFC 7111'),
  })
  expect(hpurl(['select', 'k#md5=d41d8cd98f00b204e9800998ecf8427e'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('DIGEST_MISMATCH'),
  })
  expect(hpurl(['cite', 'k', 'absent words']).status).toBe(1)
  expect(hpurl(['select', '--max-bytes', '3', 'k#L1']).status).toBe(2)
})

test.each(['part#2.txt', 'a\tb.txt', 'what?.txt', '50%25.txt', 'ab:c#.txt'])(
  'select opens the link that cite gives for %j',
  (name) => {
    save(name, 'one\nsnowy owl\n')
    const link = hpurl(['cite', name, 'snowy owl']).out.trim()
    expect(decodeURIComponent(new URL(`./${link}`, 'https://a.example').pathname)).toBe(`/${name}`)
    expect(hpurl(['select', link])).toEqual(ok('snowy owl\n'))
  },
)

test('select --json keeps the digits of numbers', () => {
  save('big.json', '{ "a b": { "id": 1790123456789012345,\n "more": [1.10, 1e999, " x "] } }')
  expect(hpurl(['select', '--json', 'big.json#/a%20b/id']).out).toContain('"value":1790123456789012345}')
  expect(hpurl(['select', '--json', 'big.json#/a%20b']).out).toContain(
    '"value":{"id":1790123456789012345,"more":[1.10,1e999," x "]}',
  )
})

test('select gives the status, and warns when it lands beside what was named', () => {
  save('two.txt', 'one\ntwo\n')
  expect(JSON.parse(hpurl(['select', '--json', 'two.txt#L1']).out)).toMatchObject([{ status: 'found' }])
  const { status, out, err } = hpurl(['select', '--json', 'two.txt#L1-L999'])
  expect([status, JSON.parse(out)[0].status, err]).toEqual([
    0,
    'fallback',
    expect.stringMatching(/^hpurl: \w/),
  ])
})

test('select and cite take --encoding', () => {
  save('owl.txt', Buffer.from('8374834e838d83450a', 'hex'))
  const link = hpurl(['cite', '--encoding', 'shift_jis', 'owl.txt', 'フクロウ']).out.trim()
  expect(hpurl(['select', '--encoding', 'shift_jis', link])).toEqual(ok('フクロウ\n'))
})

test.each([
  ['birds.md', '# Barn owl (*Tyto*)\n\nMost **owls** hunt.\n', 'Most owls hunt', 'hunt'],
  ['birds.yaml', 'paths:\n  /birds: { summary: One bird }\n', 'One bird', 'One bird'],
  ['birds.ipynb', '{"cells":[{"cell_type":"code","source":["a = 1\\n","b = 2"]}]}', 'a = 1\nb = 2', 'b = 2'],
])('cite and select read %s, by its name or by --type', (name, input, quote, words) => {
  save(name, input)
  const link = hpurl(['cite', name, quote]).out.trim()
  expect(hpurl(['select', link]).out).toContain(words)
  expect(hpurl(['cite', '--type', name.split('.')[1], '-', quote], { input })).toEqual(
    ok(`${link.slice(name.length)}\n`),
  )
})

test('a link with no document to select from is refused', () => {
  expect(hpurl(['select', 'https://a.example/a.html'], { shell: '"$@" </dev/null' })).toEqual(
    refused('--file'),
  )
})

test('cite says when the match is not exact, and then fails with --exact', () => {
  save('drug.txt', 'The drug is unsafe for children.\n')
  const doubt = expect.stringContaining(
    'The match is near, not exact; the document says: unsafe for children',
  )
  expect(hpurl(['cite', 'drug.txt', 'safe for children'])).toMatchObject({ status: 0, err: doubt })
  expect(hpurl(['cite', '--exact', 'drug.txt', 'safe for children'])).toEqual({
    status: 1,
    out: '',
    err: doubt,
  })
  expect(hpurl(['cite', '--exact', 'drug.txt', 'unsafe for children'])).toMatchObject({ status: 0, err: '' })
})

test('cite says when no browser follows its link', () => {
  save('same.html', `<p>${'a '.repeat(1000)}`)
  expect(hpurl(['cite', 'same.html', 'a', '--occurrence', '500'])).toEqual({
    status: 0,
    out: 'same.html#!s500!a\n',
    err: expect.stringContaining('browsers will not follow'),
  })
})
