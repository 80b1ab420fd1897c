import { createHash } from 'node:crypto'
import { crc32 } from 'node:zlib'
import fc from 'fast-check'
import { unzipSync, zipSync } from 'fflate'
import { cite, follow, select } from 'hpurl/documents'
import Papa from 'papaparse'
import { PDFHexString } from 'pdf-lib'
import { describe, expect, test } from 'vitest'
import { SAVED_AS } from './support/command.js'
import { bookOf, epubOf, pdfOf, xhtml } from './support/documents.js'
import { codeOf } from './support/platform.js'

const textsOf = async (...args) => (await select(...args)).map(({ text }) => text)
/** Checks rows of [fragment, ...texts] against one document. */
const selects = (name, source, rows) =>
  test.each(rows)(`${name}#%s`, async (fragment, ...texts) => {
    const { targets, reason } = await follow(`${name}#${fragment}`, source)
    expect(targets.map(({ text }) => text)).toEqual(texts)
    expect(Boolean(reason)).toBe(texts.length === 0)
  })

describe('text', () => {
  selects('a.txt', 'The quick brown\nfox jumped: a cat, a Cat, a cat;\r\nStraße café 😀 東京都に行く', [
    [':~:text=QUICK,fox', 'quick brown\nfox'],
    [':~:text=brown%20fox&text=nope&text=strasse%20CAFE', 'brown\nfox', 'Straße café'],
    [':~:text=jum'],
    [':~:text=a-b'],
    [':~:text=jum,-ped', 'jum'],
    [':~:text=東京', '東京'],
    ['!s2!cat', 'Cat'],
    ['!s-1!a%20cat', 'a cat'],
    ['!s4!cat'],
    [':words:jumped-(a-cat-a)-cat', 'a cat, a'],
    ['L2', 'fox jumped: a cat, a Cat, a cat;\r\n'],
    ['L1C5-L2C4', 'quick brown\nfox'],
    ['L3C8-L3C99', 'café 😀 東京都に行く'],
    ['L4'],
    ['line=2,1'],
    ['char=0,3;length=1,ISO-8859-1', 'The'],
    ['match=[cC]at\\;', 'cat;'],
    ['match=^S[[:alpha:]]*', 'Stra'],
    ['match=\\(a%20.at,%20\\)\\{2\\}', 'a cat, a Cat, '],
    ['match=\\;$', ';'],
    ['match=cat|fox'],
    ['match=\\(a\\)\\1'],
    ['line=,1;match=o[wx]', 'The quick brown\n', 'ox'],
  ])

  test('a LiveURL says whether its checksum agreed', async () => {
    const text = 'Fragments and Fragmenta'
    expect(await select(`a.txt#5Fragm9+${crc32('Fragmenta').toString(16)}`, text)).toMatchObject([
      { text: 'Fragmenta', start: 14, checksumAgrees: true },
    ])
    expect(await select('a.txt#115Fragm8+-52f89c4c', text)).toMatchObject([
      { text: 'Fragment', checksumAgrees: false },
    ])
  })

  test('an ignored fragment says which rule it broke', async () => {
    expect((await follow('a.txt#line=5,2', 'x')).reason).toContain('start not above the end')
  })
})

describe('HTML', () => {
  const page = `<title>owl</title><h1 id="50%">Birds</h1><a name=x>named</a><p id=x>An <b>owl</b>\n &amp; a <span hidden>big </span>wren</p>
<table><tr><td>one<td>two</table><script>heron</script><div class=slide>s1</div><div class="a slide">s2 <i id=in>deep</i></div>`
  selects('a.html', page, [
    ['50%', 'Birds'],
    ['x?tab=2', 'An owl & a wren'],
    [':~:text=an%20owl%20%26%20a%20wren', 'An owl & a wren'],
    [':~:text=one%20two'],
    [':~:text=one,two', 'one\ntwo'],
    ['x:~:text=heron', 'An owl & a wren'],
    [':words:wren-(one)', 'one'],
    ['xpath://td[2]', 'two'],
    ['xpath://P/@id', 'x'],
    ['xpath://table/tr'],
    ['xpath:count(//p)'],
    ['(2)', 's2 deep'],
    ['(9)', 's1'],
    ['missing'],
    [':~:text=a-b'],
    ['L1C1-L1C8', '<title>'],
  ])
  selects('slides.html', `${page}<script src=slidy.js></script>`, [
    ['in', 's2 deep'],
    ['missing', 's1'],
  ])
  selects('a.xhtml', xhtml('<script/><p id="p">a&nbsp;b</p>'), [
    ['p', 'a\u00a0b'],
    [':~:text=a%20b', 'a\u00a0b'],
    ['element(p)', 'a\u00a0b'],
  ])

  test('targets have their markup and their place in the source', async () => {
    expect(await select('#b', '<p>a\n<b id=b>x</b>')).toEqual([
      { kind: 'id', text: 'x', markup: '<b id="b">x</b>', start: 5, end: 18, line: 2 },
    ])
    expect(await select('#:~:text=bc', '<p>a bc d')).toMatchObject([{ start: 5, end: 7 }])
  })
})

describe('XML', () => {
  const dtd = '<!DOCTYPE r [<!ENTITY e "E&f;"><!ENTITY f "F"><!ATTLIST d key ID #IMPLIED>]>'
  selects(
    'a.xml',
    `\n<?xml version="1.0"?>${dtd}<r xmlns:n="urn:n"><a xml:id=" x ">A<b>B</b></a><c id="plain">C</c><d key="k">&e;<![CDATA[&e;]]></d><n:e>N</n:e></r>`,
    [
      ['x', 'AB'],
      ['k', 'EF&e;'],
      ['plain', 'C'],
      ['element(x/1)', 'B'],
      ['foo(1)element(/1/9)element(/1/2)', 'C'],
      ['element(/1/01)'],
      ['xpointer(//c|//b)', 'B', 'C'],
      ['xmlns(p=urn:x)xmlns(p=urn:n)xpath1(//p:e)', 'N'],
      ['xpath1(//n:e)'],
      ['xpointer(string-range(//b,"B"))'],
    ],
  )

  test('RDF/XML gives the description of a term', async () => {
    const rdf = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="http://a.example/ns">
<rdf:Description rdf:ID="x">X</rdf:Description><rdf:Description rdf:about="http://b.example/#x">other</rdf:Description><rdf:Description rdf:about="#y">Y</rdf:Description></rdf:RDF>`
    expect(await textsOf('http://a.example/ns#x', rdf)).toEqual(['X'])
    expect(await textsOf('ns.rdf#y', rdf)).toEqual(['Y'])
    for (const link of ['ns.rdf#%79', 'ns.rdf#Y', 'http://c.example/ns#x'])
      expect(await textsOf(link, rdf)).toEqual([])
  })

  test.each([
    ['dot', '<circle id="dot"'],
    ['near', 'viewBox="1 1 2 2"'],
    ['svgView(viewBox(0,5,10,10))', 'viewBox="0 5 10 10" preserveAspectRatio="none"'],
    ['svgView(transform(scale(5)))', 'viewBox="0 0 20 10" preserveAspectRatio="none" transform="scale(5)"'],
    ['xywh=percent:50,0,50,50', 'width="100" height="50" viewBox="10 0 10 5"'],
  ])('SVG #%s', async (fragment, markup) => {
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100" viewBox="0 0 20 10" preserveAspectRatio="none"><view id="near" viewBox="1 1 2 2"/><circle id="dot"/></svg>'
    expect((await select(`a.svg#${fragment}`, svg))[0].markup.split('>')[0]).toContain(markup)
  })
})

describe('CSV and JSON', () => {
  selects('a.csv', 'a,b,c\n\n  \n1,"x,\n""y""",3\r\nshort\n', [
    ['row=2?hl=1', '1,"x,\n""y""",3'],
    ['row=3;1', 'short', 'a,b,c'],
    ['col=*', 'c\n3\n""'],
    ['col=4'],
    ['row=0'],
    ['cell=1,2-1,1'],
    ['L1', 'a,b,c\n'],
  ])
  selects('a.json', '{"a":[1,{"b":"x\\n"}], "big":12345678901234567890, "d":{"old":1}, "d":{}, "":null}', [
    ['/a/1/b', 'x\n'],
    ['/a/1', '{"b":"x\\n"}'],
    ['/big', '12345678901234567890'],
    ['/', 'null'],
    [':~:text=big', 'big'],
    [':~:text=a-b'],
    ...['/d/old', '/a/01', '/a/-', '/a/length', '/constructor', 'a', '/~2'].map((fragment) => [fragment]),
  ])

  test.each([
    ['name;price\nowl;1,50\n', {}],
    ['name\tprice\nowl\t1,50\n', {}],
    ['sep=|\nname|price\nowl|1,50\n', {}],
    ['name:price\nowl:1,50\n', { delimiter: ':' }],
  ])('the delimiter of %j is found', async (csv, options) => {
    expect(await select('a.csv#row=2', csv, options)).toMatchObject([{ rows: [['owl', '1,50']] }])
  })

  test('a stray semicolon in one column is no delimiter', async () =>
    expect(await textsOf('a.csv#cell=2,1', 'note\na;b\nc\nd\n')).toEqual(['a;b']))

  test('rows equal those of another parser', async () => {
    const field = fc.stringMatching(/^[a;" ,\né]{0,5}$/)
    const property = fc.asyncProperty(fc.array(fc.tuple(field, field), { minLength: 1 }), async (rows) => {
      const [target] = await select('a.csv#row=1-*', Papa.unparse(rows), { delimiter: ',' })
      expect([target.rows, Papa.parse(target.text, { delimiter: ',' }).data]).toEqual([rows, rows])
    })
    await fc.assert(property)
  })

  test.each([
    ['a.csv#row=30000-30001', '30000,"é\n"\n30001,"é\n"'],
    ['a.txt#L59999', '30000,"é\n'],
  ])('%s is taken from an endless stream', async (link, text) => {
    async function* endless() {
      for (let n = 1; ; n += 100)
        yield Buffer.from(Array.from({ length: 100 }, (_, more) => `${n + more},"é\n"\n`).join(''))
    }
    expect(await textsOf(link, endless())).toEqual([text])
  })
})

describe('PDF, EPUB, media and packages', async () => {
  selects('a.pdf', await pdfOf(['First page', 'An owl and a wren', 'The end, a wren']), [
    ['page=2&zoom=150', 'An owl and a wren'],
    ['nameddest=last', 'The end, a wren'],
    ['search=%22WREN%20owl%22', 'owl'],
    ['ef=a.csv&row=2', '1,2'],
    ['page=4'],
    ['page=0'],
    ['nameddest=none'],
  ])

  const book = bookOf([
    '<p id="p">xxx<em>yyy</em>01<!-- -->23<![CDATA[45]]></p><p>Last</p>',
    '<p>Middle</p>',
    '<p>Next&nbsp;one</p>',
  ])
  selects('a.epub', book, [
    ['epubcfi(/6/2[r0]!/4/2[p],/2/1:1,/3:5)', 'yy01234'],
    ['epubcfi(/6/2!/4/8[p]/2)', 'yyy'],
    ['epubcfi(/6/2!/4/8/6[p])', 'xxxyyy012345'],
    ['epubcfi(/6/2!/4/2,/0,/4)', 'xxxyyy012345'],
    ['epubcfi(/6,/2!/4/4/1:1,/6!/4/2/1:4)', 'ast\nMiddle\nNext'],
    ['epubcfi(/6/2!/4/2[gone])'],
    ['epubcfi(/6/2!/4/2/1:4)'],
    ['epubcfi(/6/2!/4/2/1:1[nowhere])'],
    ['epubcfi(/6/8!/4)'],
  ])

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

  test('a failed text assertion is repaired', async () => {
    expect(await select('a.epub#epubcfi(/6/2!/4/2/1:1[y0,12])', book)).toMatchObject([
      { text: '012345', offset: 1, file: 'book/text/ch 0.xhtml' },
    ])
  })

  test("a CFI asserts the itemref's id, not its idref", async () =>
    expect(await cite(book, 'xyyy0')).toBe('epubcfi(/6/2[r0]!/4[b]/2[p],/1:2,/3:1)'))

  test('media gives seconds and a box', async () => {
    const media = { duration: 15, width: 101, height: 50 }
    expect(await select('a.mp4#t=10,20&xywh=percent:50,10,60,10', '', { media })).toMatchObject([
      { time: { start: 10, end: 15 }, box: { unit: 'pixel', x: 50, y: 5, width: 51, height: 5 } },
    ])
    expect(await select('a.mp4#t=1m5s', '')).toMatchObject([{ time: { start: 65 } }])
  })

  test.each(['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'])(
    'a %s digest is checked',
    async (algorithm) => {
      const hex = createHash(algorithm).update(book).digest('hex')
      expect(await select(`p.whl#egg=p&${algorithm}=${hex.toUpperCase()}`, new Blob([book]))).toHaveLength(1)
      expect(await codeOf(select(`p.whl#${algorithm}=${hex}&${algorithm}=${hex.slice(2)}`, book))).toBe(
        'DIGEST_MISMATCH',
      )
    },
  )
})

describe.each(Object.entries(SAVED_AS))('a file saved as %s', (_, save) => {
  test.each([
    ['a.txt#L2C1-L2C8', 'one\ncafé 5€\n'],
    ['a.CSV#cell=2,2', 'a;b\n\n1;café 5€\n'],
    ['a.json#/a', '{\n"a": "café 5€"\n}\n'],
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

describe('bad documents', async () => {
  const password = (pdf) => {
    const [owner, user] = ['ab', 'cd'].map((byte) => PDFHexString.of(byte.repeat(32)))
    pdf.context.trailerInfo.Encrypt = pdf.context.register(
      pdf.context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O: owner, U: user }),
    )
  }
  const drm = {
    'META-INF/encryption.xml': '<encryption><CipherReference URI="book/text/ch%200.xhtml"/></encryption>',
  }

  test.each([
    ['a.json#/a', '{"a":', 'BAD_DOCUMENT'],
    ['a.xml#a', '<a><b></a>', 'BAD_DOCUMENT'],
    ['a.xml#a', '<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><a>&e;</a>', 'BAD_DOCUMENT'],
    ['a.csv#row=2', 'a\n"open', 'BAD_DOCUMENT'],
    ['a.txt#L1', new Uint8Array([1, 2, 0, 0, 3]), 'BAD_DOCUMENT'],
    ['a.pdf#page=1', '%PDF-1.4 junk', 'BAD_DOCUMENT'],
    ['a.epub#epubcfi(/6)', bookOf(['x']).subarray(0, 300), 'BAD_DOCUMENT'],
    ['a.pdf#page=1', await pdfOf(['x'], password), 'ENCRYPTED_DOCUMENT'],
    ['a.epub#epubcfi(/6/2!/4)', bookOf(['x'], drm), 'ENCRYPTED_DOCUMENT'],
    ['a.txt#L1', 42, 'INVALID_VALUE'],
  ])('%s (%#)', async (link, source, code) => expect(await codeOf(select(link, source))).toBe(code))

  test('limits are options', async () => {
    expect(await codeOf(select('a.txt#L1', 'abc', { maxBytes: 2 }))).toBe('TOO_LARGE')
    expect(await codeOf(select('a.epub#epubcfi(/6)', bookOf(['x'.repeat(9000)]), { maxBytes: 5000 }))).toBe(
      'TOO_LARGE',
    )
    expect(await codeOf(select('a.xml#a', '<a><b><c/><c x=">" y="> >"/></b></a>', { maxDepth: 2 }))).toBe(
      'ok',
    )
    expect(await codeOf(select('a.xml#a', '<a><b><c></c></b></a>', { maxDepth: 2 }))).toBe('TOO_LARGE')
    expect(await codeOf(select('#a', 'x', { type: 'font/woff' }))).toBe('UNSUPPORTED_TYPE')
  })
})

describe('cite', () => {
  const word = fc.constantFrom(
    'owl',
    'Owl',
    'wren',
    'a',
    'well-kept',
    'café',
    'x,y',
    '50%',
    'it’s',
    '"so"',
    'R&D',
    '東京',
    '😀',
    'end.',
  )
  const blocks = fc.array(
    fc.array(word, { minLength: 1, maxLength: 70, size: 'medium' }).map((words) => words.join(' ')),
    { minLength: 1, maxLength: 4 },
  )
  const markup = (texts) =>
    texts.map((text) => `<p>${text.replaceAll('&', '&amp;').replace(/wren/, '<b>wr</b>en')}</p>`).join('\n')
  const squeeze = (text) => text.replace(/\s+/g, ' ').trim()
  const DOCUMENTS = {
    txt: { make: (texts) => texts.join('\r\n'), exact: true },
    md: { make: (texts) => texts.join('\n\n'), exact: true },
    html: { make: markup, exact: true },
    epub: { make: (texts) => bookOf(['<p>-</p>', markup(texts)]), exact: true },
    xml: { make: (texts) => `<r><s xml:id="s">${markup(texts)}</s></r>` },
    csv: { make: (texts) => Papa.unparse(texts.map((text, n) => [n, text])) },
    json: { make: (texts) => JSON.stringify({ 'in/out': texts }) },
  }

  test.each(Object.entries(DOCUMENTS))(
    'select(cite(quote)) comes back in %s',
    async (type, { make, exact }) => {
      const property = fc.asyncProperty(blocks, fc.nat(), fc.nat(), async (texts, from, length) => {
        const characters = [...(exact ? texts.join(' ') : texts.at(-1))]
        const start = from % characters.length
        const quote = squeeze(characters.slice(start, start + 1 + (length % characters.length)).join(''))
        fc.pre(quote !== '')
        const source = make(texts)
        const fragment = await cite(source, quote, { type, occurrence: 1 })
        const [target] = await select(new URL(`https://a.example/#${fragment}`), source, { type })
        const found = squeeze(target.rows?.join() ?? target.text)
        // A match in another case may overlap, and so hide, the one that was cut out.
        if (exact) expect(found.toLowerCase()).toBe(quote.toLowerCase())
        else expect(found.toLowerCase()).toContain(quote.toLowerCase())
      })
      await fc.assert(property, { numRuns: 150 })
    },
  )

  test.each([
    ['txt', 'One two three four five', 'two three four five', ':~:text=two%20three%20four%20five'],
    ['html', '<p>a cat<p>a Cat sat', 'Cat', ':~:text=a-,Cat,-sat'],
    ['csv', 'owl,snowy owl\n', 'owl', 'cell=1,1'],
    ['csv', 'a,b\n1,2\n', '1,2', 'row=2'],
    ['json', '{"a":{"in/out":[]}}', 'in/out', '/a/in~1out'],
    ['json', '{"a":["owl"],"a":1,"b":"owl"}', 'owl', '/b'],
    ['xml', '<r><a xml:id="x">one</a><b>two</b></r>', 'one', 'x'],
    ['xml', '<r><a xml:id="x">one</a><b>two</b></r>', 'two', 'element(/1/2)'],
  ])('in %s %j', async (type, source, quote, fragment) =>
    expect(await cite(source, quote, { type })).toBe(fragment),
  )

  test('in a PDF it gives the page', async () =>
    expect(await cite(await pdfOf(['One', 'A snowy\nowl']), 'snowy owl')).toBe('page=2'))

  test.each(['txt', 'html'])('where context cannot help, %s falls back on a position', async (type) => {
    const source = `<p>${'a '.repeat(1000)}`
    const fragment = await cite(source, 'a', { type, occurrence: 500 })
    expect(await select(`#${fragment}`, source, { type })).toMatchObject([{ start: 1001, end: 1002 }])
  })

  test('it says when the quote is missing or not unique', async () => {
    expect(await codeOf(cite('a cat, a cat', 'dog'))).toBe('QUOTE_NOT_FOUND')
    await expect(cite('a cat, a cat', 'cat')).rejects.toMatchObject({
      code: 'QUOTE_NOT_UNIQUE',
      message: expect.stringContaining('2 times'),
    })
    expect(await codeOf(cite('a cat, a cat', 'cat', { occurrence: 3 }))).toBe('QUOTE_NOT_FOUND')
    expect(await codeOf(cite('a cat', ' '))).toBe('INVALID_VALUE')
  })
})
