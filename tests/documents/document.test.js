import { cite, follow, openDocument, select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { textsOf } from '../support/following.js'
import { codeOf } from '../support/platform.js'

test('an open document answers many questions, until it is closed', async () => {
  const page = await openDocument(new Blob(['<h2 id="install">Install it</h2><a href="#gone">x</a>']))
  const [{ fragment }] = await page.anchors()
  for (const link of [
    fragment,
    '#install',
    new URL('https://a.example/#install'),
    await page.cite('Install it'),
  ])
    expect(await page.follow(link)).toMatchObject({ status: 'found', targets: [{ text: 'Install it' }] })
  const [{ href }] = await page.links()
  expect((await page.follow(href)).status).toBe('missing')
  await page.close()
  await page.close()
  expect(await codeOf(page.anchors())).toBe('INVALID_VALUE')
})

test('a type without anchors or links has none', async () => {
  const table = await openDocument('a,b', { type: 'csv' })
  expect([await table.anchors(), await table.links()]).toEqual([[], []])
})

test('follow gives a reason only without targets, and a note with them', async () => {
  expect(await follow('a.txt#L1-L9', 'one')).toEqual({
    status: 'fallback',
    targets: [{ kind: 'lines', text: 'one', start: 0, end: 3, line: 1 }],
    note: 'The text ends before line 9',
  })
})

test('a stream that cannot be iterated, as in Safari, is read', async () => {
  const stream = new Blob(['one\ntwo']).stream()
  expect(await textsOf('a.txt#L2', { getReader: () => stream.getReader() })).toEqual(['two'])
})

test.each([
  ['a.json#/a', '{"a":'],
  ['a.xml#a', '<a><b></a>'],
  ['a.xml#a', '<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><a>&e;</a>'],
  ['a.csv#row=2', 'a\n"open'],
  ['a.txt#L1', new Uint8Array([1, 2, 0, 0, 3])],
])('%s is a bad document (%#)', async (link, source) =>
  expect(await codeOf(select(link, source))).toBe('BAD_DOCUMENT'),
)

test.each([
  [() => select('a.txt#L1', 42), 'INVALID_VALUE'],
  [() => select('a.txt#L1'), 'INVALID_VALUE'],
  [() => openDocument(null), 'INVALID_VALUE'],
  [() => openDocument({ size: 1 }), 'INVALID_VALUE'],
  [
    () =>
      openDocument(
        (async function* () {
          yield 7
        })(),
      ),
    'INVALID_VALUE',
  ],
  [() => select(undefined, 'a'), 'INVALID_LINK'],
  [async () => (await openDocument('a')).follow(7), 'INVALID_LINK'],
  [() => select('#', 'a', null), 'INVALID_OPTION'],
  [() => select('#', 'a', { type: 7 }), 'INVALID_OPTION'],
  [() => select('a.csv#row=1', 'a', { delimiter: 7 }), 'INVALID_OPTION'],
  [() => select('a.mp4#track=a', '', { media: { tracks: 7 } }), 'INVALID_OPTION'],
  [() => select('a.xml#a', '<a/>', { maxNodes: 'many' }), 'INVALID_OPTION'],
  [() => cite('a', 7), 'INVALID_VALUE'],
  [() => cite('a', 'a', { occurrence: 0 }), 'INVALID_OPTION'],
  [() => cite('a', 'a', { type: 'png' }), 'UNSUPPORTED_TYPE'],
  [() => select('#a', 'x', { type: 'font/woff' }), 'UNSUPPORTED_TYPE'],
])('a wrong argument is named (%#)', async (call, code) => expect(await codeOf(call())).toBe(code))

test.each([
  ['a.txt#L1', 'abc', 'maxBytes', 3],
  ['a.xml#a', '<a><b><c/><c x=">" y="> >"/></b></a>', 'maxDepth', 2],
  ['a.html#a', '<div><div>', 'maxDepth', 4],
  ['a.yaml#/a', '[[[[]]]]', 'maxDepth', 4],
  ['a.xml#a', '<a b="1">text<c/></a>', 'maxNodes', 11],
  ['a.html#a', '<p class=x>text', 'maxNodes', 10],
  ['a.json#/x', `[${'1,'.repeat(23)}1]`, 'maxNodes', 3],
])('%s of %s needs a %s of %i', async (link, source, option, least) => {
  expect(await codeOf(select(link, source, { [option]: least }))).toBe('ok')
  expect(await codeOf(select(link, source, { [option]: least - 1 }))).toBe('TOO_LARGE')
})

test("a File's name gives its type", async () => {
  const document = await openDocument(new File(['# Title'], 'a.MD'))
  expect(await document.anchors()).toEqual([{ fragment: 'title', line: 1 }])
})

test('a quote that a wrong encoding may hide names the one that was used', async () => {
  const tokyo = Buffer.from('938c8b9e', 'hex')
  const messageOf = async (quote, encoding) =>
    (await openDocument(tokyo, { encoding })).cite(quote).catch(({ message }) => message)
  expect(await messageOf('東京')).toContain('read as windows-1252')
  expect(await messageOf('東京', 'utf-8')).toContain('read as utf-8')
  expect(await messageOf('京都', 'shift_jis')).toBe('The quote was not found in the document')
  expect(await messageOf('Tokyo')).toBe('The quote was not found in the document')
})
