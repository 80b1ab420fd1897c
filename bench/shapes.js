// The worst inputs that we know of. Each takes a scale, and gives the work to measure.
import { entries, parse, update } from 'hpurl'
import { cite, select } from 'hpurl/documents'
import { identify } from 'hpurl/fragments'
import { generateKeyPair, sign } from 'hpurl/sign'
import { bookOf, pdfOf } from '../tests/support/documents.js'

const { privateKey } = await generateKeyPair()
const each = (count, item) => Array.from({ length: count }, (_, n) => item(n))
const paragraphs = (count) =>
  `${each(count, (n) => `<p>Owl number ${n} sat in the <b>old</b> oak.</p>`).join('')}<p>The last wren</p>`
const selecting = (link, make) => async (scale) => {
  const source = await make(scale)
  return async () => {
    if ((await select(link, source)).length === 0) throw new Error(`${link} selects nothing`)
  }
}
/** At scale 10 the link is 2 MB. */
const reading = (unit) => (scale) => {
  const link = `https://a.example/#?${typeof unit === 'string' ? unit.repeat((scale * 2e5) / unit.length) : each(scale * 25_000, unit).join('&')}`
  return () => [parse(link), entries(link), update(link, { a: 1, z: 2 }), identify(link.replace('?', ''))]
}

export const SHAPES = {
  'select: text, a text fragment': selecting('a.txt#:~:text=last%20wren', (scale) =>
    paragraphs(scale * 10_000),
  ),
  'select: text, match=': selecting('a.txt#match=l[a-z]*t%20wren', (scale) => paragraphs(scale * 5000)),
  'select: HTML, a text fragment': selecting('a.html#:~:text=last%20wren', (scale) =>
    paragraphs(scale * 2000),
  ),
  'select: HTML, XPath': selecting('a.html#xpath://p[b]', (scale) => paragraphs(scale * 2000)),
  'select: XML, XPointer': selecting(
    'a.xml#xpointer(//p[last()])',
    (scale) => `<r>${paragraphs(scale * 2000)}</r>`,
  ),
  'select: CSV, the last row': selecting('a.csv#row=*', (scale) =>
    each(scale * 5000, (n) => `${n},"owl, snowy",x\n`).join(''),
  ),
  'select: JSON': selecting('a.json#/last', (scale) =>
    JSON.stringify({ all: each(scale * 10_000, (id) => ({ id })), last: 1 }),
  ),
  'select: EPUB': selecting('a.epub#epubcfi(/6/2!/4,/2/1:0,/4/1:3)', (scale) =>
    bookOf([paragraphs(scale * 2000)]),
  ),
  'select: PDF, search': selecting('a.pdf#search=wren', (scale) =>
    pdfOf([...each(scale * 20, (n) => `Owl ${n}`), 'wren']),
  ),
  'a link of &': reading('&'),
  'a link of %': reading('%'),
  'a link of %FF&': reading('%FF&'),
  'a link of one repeated key': reading('a=1&'),
  'a link of keys without =': reading((n) => `k${n}`),
  'sign: one repeated key': (scale) => () =>
    sign(`https://a.example/#?${'a=1&'.repeat(scale * 45_000)}`, privateKey),
  'deep JSON': selecting('a.json#/0/0', (scale) => '['.repeat(scale * 30_000) + ']'.repeat(scale * 30_000)),
  'XML at the depth limit': selecting(
    'a.xml#element(/1/1)',
    (scale) => `<r>${`${'<a>'.repeat(990)}${'</a>'.repeat(990)}`.repeat(scale * 5)}</r>`,
  ),
  'deep parentheses': (scale) => () =>
    identify(`a.xml#xpointer${'('.repeat(scale * 1e5)}${')'.repeat(scale * 1e5)}`),
  'repetitive text, long terms': (scale) => () =>
    select(
      `a.txt#:~:text=${'a%20'.repeat(scale * 1000)}-,${'a%20'.repeat(scale * 1000)}a,-b`,
      'a '.repeat(scale * 1e5),
    ),
  'repetitive text, cite': (scale) => () => cite('a '.repeat(scale * 30_000), 'a a', { occurrence: 5000 }),
}
