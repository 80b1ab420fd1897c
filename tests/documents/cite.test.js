import fc from 'fast-check'
import { cite, select } from 'hpurl/documents'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { bookOf } from '../support/documents.js'
import { codeOf } from '../support/platform.js'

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
  yaml: { make: (texts) => texts.join('\n'), exact: true },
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
