import { readFileSync } from 'node:fs'
import { unzipSync, zipSync } from 'fflate'
import { cite, follow, openDocument, select } from 'hpurl/documents'
import { format, identify } from 'hpurl/fragments'
import { expect, test } from 'vitest'
import { bookOf, epubOf, xhtml } from '../../support/documents.js'

const sample = (name) => readFileSync(new URL(`../cases/${name}.epub`, import.meta.url))
const textsOf = async (fragment, source) =>
  (await select(`a.epub#${fragment}`, source)).map(({ text }) => text)
const BOOK = bookOf([
  '<p id="p">xxx<em>yyy</em>01<!-- -->23<![CDATA[45]]></p><p>Last</p>',
  '<p>Middle</p>',
  '<p>Next&nbsp;one</p>',
])

test.each([
  ['epubcfi(/6/2[r0]!/4/2[p],/2/1:1,/3:5)', 'yy01234'],
  ['epubcfi(/6/2!/4/8[p]/2)', 'yyy'],
  ['epubcfi(/6/2!/4/8/6[p])', 'xxxyyy012345'],
  ['epubcfi(/6/2!/4/2,/0,/4)', 'xxxyyy012345'],
  ['epubcfi(/6,/2!/4/4/1:1,/6!/4/2/1:4)', 'ast\nMiddle\nNext'],
  ['epubcfi(/6/4!,/2/2/1:0,/4/2/1:3)', 'Mid'],
  ['epubcfi(/6/4,!/4/2/1:0,!/4/2/1:3)', 'Mid'],
])('%s selects %j', async (fragment, text) => {
  expect(await textsOf(fragment, BOOK)).toEqual([text])
  expect(format(identify(`#${fragment}`)[0])).toBe(fragment)
})

test.each([
  ['epubcfi(/6/2!/4/2[gone])', 'missing'],
  ['epubcfi(/6/2!/4/2/1:4)', 'missing'],
  ['epubcfi(/6/2!/4/2/1:1[nowhere])', 'missing'],
  ['epubcfi(/6/8!/4)', 'missing'],
  ['epubcfi(/6/4!)', 'malformed'],
  ['epubcfi(/6/4!,!/4,!/6)', 'malformed'],
  ['epubcfi(/6,/2!,/4)', 'malformed'],
])('%s is %s', async (fragment, status) =>
  expect(await follow(`a.epub#${fragment}`, BOOK)).toMatchObject({ status, targets: [] }),
)

test('a failed text assertion is repaired', async () => {
  expect(await select('a.epub#epubcfi(/6/2!/4/2/1:1[y0,12])', BOOK)).toMatchObject([
    { text: '012345', offset: 1, file: 'book/text/ch 0.xhtml' },
  ])
})

test.each(
  Object.entries({
    'with its folder': (name) => `My book/${name}`,
    'with backslashes': (name) => name.replaceAll('/', '\\'),
    'with split accents': (name) => name.normalize('NFD'),
    'in UTF-8 without the flag for it': (name) => name.replace('é', '@@'),
  }),
)('a book zipped %s', async (_, rename) => {
  const opf = '<package><a/><item id="c" href="café.xhtml"/><spine><itemref idref="c"/></spine></package>'
  const files = Object.entries(unzipSync(epubOf(opf, { 'café.xhtml': xhtml('<p>Owl</p>') })))
  const zip = zipSync(Object.fromEntries(files.map(([name, bytes]) => [rename(name), bytes])))
  // fflate flags any name that is not ASCII, so the two bytes of "é" go in afterwards.
  const patched = Buffer.from(
    Buffer.from(zip).toString('latin1').replaceAll('caf@@', 'caf\xc3\xa9'),
    'latin1',
  )
  expect(await select('a.epub#epubcfi(/6/2!/4/2)', patched)).toMatchObject([
    { text: 'Owl', file: 'book/café.xhtml' },
  ])
})

test("a CFI asserts the itemref's id, not its idref", async () =>
  expect(await cite(BOOK, 'xyyy0')).toBe('epubcfi(/6/2[r0]!/4[b]/2[p],/1:2[,xyyy0],/3:1[xyyy0])'))

test.each([
  ['ruby1', '野鳥を見た', '野鳥やちょうを見た'],
  ['ruby1', '野鳥やちょうを見た', '野鳥やちょうを見た'],
  ['object1', 'Which owl hunts', 'Which owl hunts'],
  ['dash1', 'high - very', 'high – very'],
  ['badchapter1', 'Two wrens', 'Two wrens'],
])('in %s, %j is cited as a range', async (name, quote, text) =>
  expect(await textsOf(await cite(sample(name), quote), sample(name))).toEqual([text]),
)

test('a chapter that cannot be read is named when the quote is in no other', async () => {
  await expect(cite(sample('badchapter1'), 'Owls')).rejects.toMatchObject({
    code: 'BAD_DOCUMENT',
    message: expect.stringContaining('c1.xhtml'),
  })
  const locked = bookOf(['Owls', 'Wrens'], {
    'META-INF/encryption.xml': '<encryption><CipherReference URI="book/text/ch%200.xhtml"/></encryption>',
  })
  expect(await textsOf(await cite(locked, 'Wrens'), locked)).toEqual(['Wrens'])
  await expect(cite(locked, 'Owls')).rejects.toMatchObject({ code: 'ENCRYPTED_DOCUMENT' })
  await expect(textsOf('epubcfi(/6/2!/4)', locked)).rejects.toMatchObject({ code: 'ENCRYPTED_DOCUMENT' })
})

test('a cut archive is damaged, and one that unzips past maxBytes is too large', async () => {
  await expect(textsOf('epubcfi(/6)', BOOK.subarray(0, 300))).rejects.toMatchObject({ code: 'BAD_DOCUMENT' })
  await expect(cite(bookOf(['x'.repeat(9000)]), 'x', { maxBytes: 5000 })).rejects.toMatchObject({
    code: 'TOO_LARGE',
  })
})

test('anchors are the CFIs of ids, and links name their chapter', async () => {
  const book = await openDocument(bookOf(['<p/>\n<p id="p">\n <a href="b.xhtml#q&amp;a">Owl</a></p>']))
  const anchors = await book.anchors()
  expect(anchors).toEqual([
    { fragment: 'epubcfi(/6/2[r0]!/4[b])', line: 1 },
    { fragment: 'epubcfi(/6/2[r0]!/4[b]/4[p])', line: 2 },
  ])
  expect((await book.follow(anchors[1].fragment)).targets[0].text.trim()).toBe('Owl')
  expect(await book.links()).toEqual([
    { href: 'b.xhtml#q&a', file: 'book/text/ch 0.xhtml', line: 3, column: 11 },
  ])
})
