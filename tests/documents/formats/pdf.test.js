import { readFileSync } from 'node:fs'
import { cite, follow, openDocument, select } from 'hpurl/documents'
import { describe, formatPdf, parsePdf } from 'hpurl/fragments'
import { PDFHexString, PDFName, PDFString } from 'pdf-lib'
import { expect, onTestFinished, test } from 'vitest'
import { pdfOf } from '../../support/documents.js'

const sample = (name) => readFileSync(new URL(`../cases/${name}.pdf`, import.meta.url))
let secondPage
const PDF = await pdfOf(['First page', 'An owl and a wren', 'The end, a wren'], (pdf) => {
  const { context, catalog } = pdf
  const [first, second] = pdf.getPages()
  secondPage = second.ref.objectNumber
  const names = [
    PDFHexString.of('FC626572'),
    [second.ref, 'Fit'],
    PDFHexString.fromText('ő'),
    [first.ref, 'Fit'],
  ]
  catalog.set(PDFName.of('Names'), context.obj({ Dests: { Names: names } }))
  const link = (target) => context.obj({ Type: 'Annot', Subtype: 'Link', Rect: [0, 0, 9, 9], ...target })
  const uri = { A: { S: 'URI', URI: PDFString.of('b.html#c') } }
  first.node.set(
    PDFName.of('Annots'),
    context.obj([uri, { Dest: 'last' }, { Dest: [second.ref, 'Fit'] }].map(link)),
  )
})

test.each([
  ['page=2&zoom=150', 'An owl and a wren'],
  ['nameddest=last', 'The end, a wren'],
  ['search=%22WREN%20owl%22', 'owl'],
  ['ef=a.csv&row=2', '1,2'],
  ['%FCber', 'An owl and a wren'],
  ['nameddest=%C3%BCber', 'An owl and a wren'],
  ['%u0151', 'First page'],
  [
    escape(JSON.stringify([{ num: secondPage, gen: 0 }, { name: 'XYZ' }, 72, 720, null])),
    'An owl and a wren',
  ],
  [escape('[2,{"name":"Fit"}]'), 'The end, a wren'],
])('#%s selects %j', async (fragment, text) =>
  expect(await follow(`a.pdf#${fragment}`, PDF)).toMatchObject({ status: 'found', targets: [{ text }] }),
)

test.each([
  ['page=4', 'missing'],
  ['nameddest=none', 'missing'],
  ['search=heron', 'missing'],
  [escape('[{"num":999,"gen":0},{"name":"Fit"}]'), 'missing'],
  ['page=0', 'malformed'],
  ['structelem=a', 'unchecked'],
])('#%s is %s', async (fragment, status) =>
  expect(await follow(`a.pdf#${fragment}`, PDF)).toMatchObject({ status, targets: [] }),
)

test.each([
  ['hyphen1', 'search=migration', 'migra-\ntion', 2],
  ['phrase1', 'search=snowy%20owl&phrase=true', 'snowy owl', 2],
  ['phrase1', 'search=snowy%20owl', 'snowy', 1],
])('%s.pdf#%s finds %j', async (name, fragment, text, page) =>
  expect(await select(`a.pdf#${fragment}`, sample(name))).toMatchObject([{ text, page }]),
)

test("PDF.js's zoom modes and phrases are read, written and described", () => {
  const fragment = 'page=2&zoom=auto,-13,792&search=%22a%20b%22&phrase=true'
  expect(parsePdf(fragment)).toMatchObject({ zoomMode: ['auto', -13, 792], phrase: true })
  expect(formatPdf(parsePdf(fragment))).toBe(fragment)
  expect(describe(parsePdf(fragment))).toBe('In a PDF, page 2, at the zoom "auto", the phrase "a b"')
  expect(formatPdf(parsePdf('zoom=page-fit&zoom=50'))).toBe('zoom=50')
})

test.each([
  ['hyphen1', 'spring migration', 'page=2'],
  ['cjk1', 'フクロウ', 'page=1'],
  ['accent1', 'Die Möwe', 'page=1'],
  ['space1', 'U1 , U2 are open', 'page=1'],
])('in %s.pdf, %j is on %s', async (name, quote, fragment) =>
  expect(await cite(sample(name), quote)).toBe(fragment),
)

test('a quote that runs over a page break is cited by its first page, with or without the margins', async () => {
  const pdf = await pdfOf([
    'Owls\nTitle\n1',
    'Owls\nThe spring migra-\n2',
    'Owls\ntion has begun.\nAt dusk\n3',
  ])
  for (const quote of ['spring migration has', 'spring migra- 2 Owls tion has'])
    expect(await cite(pdf, quote)).toBe('page=2')
  await expect(cite(pdf, 'spring migra- At dusk')).rejects.toMatchObject({ code: 'QUOTE_NOT_FOUND' })
})

test('anchors are the named destinations, and links are the annotations', async () => {
  const pdf = await openDocument(PDF)
  expect(await pdf.anchors()).toEqual(
    ['%C5%91', '%C3%BCber', 'last'].map((name) => ({ fragment: `nameddest=${name}` })),
  )
  expect(await pdf.links()).toEqual(['b.html#c', '#nameddest=last', '#page=2'].map((href) => ({ href })))
  await pdf.close()
})

test('text that cannot be read has its cause named', async () => {
  const needsCMap = await pdfOf(['Owl'], (pdf) => {
    const { context } = pdf
    const CIDSystemInfo = { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('Japan1'), Supplement: 2 }
    const DescendantFonts = [
      {
        Type: 'Font',
        Subtype: 'CIDFontType0',
        BaseFont: 'Ryumin',
        CIDSystemInfo,
        FontDescriptor: { FontName: 'Ryumin', Flags: 4 },
      },
    ]
    const F = { Type: 'Font', Subtype: 'Type0', BaseFont: 'Ryumin', Encoding: '90ms-RKSJ-H', DescendantFonts }
    const [{ node }] = pdf.getPages()
    node.set(PDFName.of('Resources'), context.obj({ Font: { F } }))
    node.set(PDFName.of('Contents'), context.register(context.stream('BT /F 9 Tf 9 9 Td <9eb9> Tj ET')))
  })
  await expect(cite(needsCMap, '梟')).rejects.toThrow(/CMap 90ms-RKSJ-H/)
  expect(await follow('a.pdf#search=梟', needsCMap)).toMatchObject({ status: 'unchecked' })
  await expect(cite(await pdfOf(['']), 'owl')).rejects.toThrow(/no text/)
})

test('a PDF is read where streams cannot be iterated', async () => {
  const iterator = Object.getOwnPropertyDescriptor(ReadableStream.prototype, Symbol.asyncIterator)
  onTestFinished(() => Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, iterator))
  delete ReadableStream.prototype[Symbol.asyncIterator]
  expect(await cite(PDF, 'An owl')).toBe('page=2')
})

test('a broken PDF and one under a password are told apart', async () => {
  const locked = await pdfOf(['x'], ({ context }) => {
    const [O, U] = ['ab', 'cd'].map((byte) => PDFHexString.of(byte.repeat(32)))
    context.trailerInfo.Encrypt = context.register(
      context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O, U }),
    )
  })
  await expect(select('a.pdf#page=1', locked)).rejects.toMatchObject({ code: 'ENCRYPTED_DOCUMENT' })
  await expect(select('a.pdf#page=1', '%PDF-1.4 junk')).rejects.toMatchObject({ code: 'BAD_DOCUMENT' })
})

test('a table is quoted along a row or down a column', async () => {
  const rows = [
    ['Barn owl', '3'],
    ['Wren', '7'],
    ['Heron', '1'],
  ]
  const pdf = await pdfOf(['Title', ''], (pdf) => {
    for (const [row, cells] of rows.entries())
      for (const [column, text] of cells.entries())
        pdf.getPage(1).drawText(text, { x: 40 + 100 * column, y: 600 - 14 * row, size: 10 })
  })
  for (const quote of ['Wren\t7', 'Barn owl\nWren\nHeron', '3 7 1'])
    expect(await cite(pdf, quote)).toBe('page=2')
  await expect(cite(pdf, 'Barn owl 7')).rejects.toMatchObject({ code: 'QUOTE_NOT_FOUND' })
})
