import fc from 'fast-check'
import { cite, openDocument, select } from 'hpurl/documents'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { hasStatuses, selects, textsOf } from '../../support/following.js'

selects('a.csv', 'a,b,c\n\n  \n1,"x,\n""y""",3\r\nshort\n', [
  ['row=2?hl=1', '1,"x,\n""y""",3'],
  ['row=3;1', 'short', 'a,b,c'],
  ['col=*', 'c\n3\n""'],
  ['col=4'],
  ['row=0'],
  ['cell=1,2-1,1'],
  ['L1', 'a,b,c\n'],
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

hasStatuses('csv', 'a,b\n1,2\n', {
  found: ['', 'row=1-2', 'row=2-*', 'col=2', 'cell=2,2', 'row=1;1-2'],
  fallback: ['row=1-3', 'row=1;9', 'row=1;2-1', 'col=2-3', 'cell=1,1-2,3'],
  missing: ['row=3', 'col=3', 'row=2-1'],
  malformed: ['row=a', 'ROW=1'],
})

test.each([
  ['Miete;850,00\nStrom;62,50\n', ['Strom', '62,50']],
  ['1,5;2,5\n3,5;1.004,5\n', ['3,5', '1.004,5']],
  ['Roe, Ann\t7\nDoe, Jo\t8\n', ['Doe, Jo', '8']],
  ['Betrag\n1,50\n2,75\n', ['1,50']],
  ['Betrag\n-1.001,50 €\n3\n2,75 €\n', ['-1.001,50 €']],
  ['1,50\n2,75\n', ['2', '75']],
  ['a,b;c\nd,e;f\n', ['d', 'e;f']],
  ['Counts\nyear,owls\n1999,3\n', ['year', 'owls']],
])('a comma in %j is told from a delimiter', async (csv, row) =>
  expect(await select('a.csv#row=2', csv)).toMatchObject([{ rows: [row] }]),
)

test.each(['\n', '\r\n', '\r'])('rows know their line with %j', async (ending) => {
  const csv = ['sep=,', 'a,b', '"x', 'y",2', '', ' ', 'z,3'].join(ending)
  expect((await select('a.csv#row=1;2;3', csv)).map(({ line }) => line)).toEqual([2, 3, 7])
})

test('an open table gives any row, in any order', async () => {
  const field = fc.stringMatching(/^[a" ,\n\r]{0,40}$/)
  const rows = fc.array(fc.tuple(field, field), { minLength: 1, maxLength: 120, size: 'max' })
  const property = fc.asyncProperty(rows, fc.array(fc.nat(), { minLength: 5 }), async (records, picks) => {
    const document = await openDocument(Papa.unparse(records), { type: 'csv', delimiter: ',' })
    for (const index of picks.map((pick) => pick % records.length))
      expect((await document.follow(`#row=${index + 1}`)).targets[0].rows).toEqual([records[index]])
  })
  await fc.assert(property, { numRuns: 40 })
})

test.each([
  ['Barn owl\t3', 'row=2'],
  ['Barn owl 3', 'row=2'],
  ['"Wren","4"', 'row=3'],
  ['Barn owl\t3\r\nWren\t4\r\n', 'row=2-3'],
  ['name,count\nBarn owl,3', 'row=1-2'],
  ['Barn owl\r\nWren\r\n', 'cell=2,1-3,1'],
  ['count\n3\n4', 'cell=1,2-3,2'],
])('%j is cited as %s', async (quote, fragment) =>
  expect(await cite('name,count\nBarn owl,3\n"Wren","4"\n', quote, { type: 'csv' })).toBe(fragment),
)

test('the closest cell wins, wherever the batches end', async () => {
  const csv = `a,OWL\n${'b,snowy owl\n'.repeat(20_000)}c,owl\n`
  expect(await cite(csv, 'owl', { type: 'csv' })).toBe('cell=20002,2')
})

test.each([
  ['a block from a spreadsheet', '1,50\tmarsh\n2,00\twood', 'cell=2,2-3,3'],
  ['a block cut from the file', 'Owl;1,50\nWren;2,00', 'cell=2,1-3,2'],
  ['a column with decimal commas', '1,50\n2,00', 'cell=2,2-3,2'],
])('%s is cited by its corners', async (_, quote, fragment) => {
  const csv = 'bird;price;home;seen\r\nOwl;1,50;marsh;no\r\n\r\nWren;2,00;wood;yes\r\n'
  expect(await cite(csv, quote, { type: 'csv' })).toBe(fragment)
})

test('cells that are not below one another are no block', () =>
  expect(cite('a,b\nowl,1\n2,wren\n', 'owl\nwren', { type: 'csv' })).rejects.toMatchObject({
    code: 'QUOTE_NOT_FOUND',
  }))
