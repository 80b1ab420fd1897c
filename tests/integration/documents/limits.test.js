// Every document gets an answer or TOO_LARGE within a heap of 1 GB. Each limit is tried from both sides.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'

const folder = mkdtempSync(join(tmpdir(), 'hpurl-limits-'))
afterAll(() => rmSync(folder, { recursive: true }))

function ask(extension, text, question, argument = '') {
  const file = join(folder, `a.${extension}`)
  writeFileSync(file, text)
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    ['--max-old-space-size=1024', 'tests/support/capped-document.js', file, question, argument],
    { encoding: 'utf8', timeout: 110_000 },
  )
  rmSync(file)
  expect(status, stderr.slice(0, 600)).toBe(0)
  return JSON.parse(stdout)
}

const MB = 1e6
const fill = (piece, size) => piece.repeat(size / piece.length)
const numbered = (count, piece) => Array.from({ length: count }, (_, n) => piece(n)).join('')
const RECORD = '<b id="1"><n>owl</n><c>7</c></b>'
const ROW = '<tr><td>owl</td><td>7</td></tr>'

test.each([
  ['30 MB of XML records', 'xml', () => `<r>${fill(RECORD, 30 * MB)}</r>`, '#a'],
  ['an XML element with millions of attributes', 'xml', () => `<r${fill(' a=""', 30 * MB)}/>`, '#a'],
  ['an HTML table of 20 MB', 'html', () => `<table>${fill(ROW, 20 * MB)}`, '#a'],
  ['loose words in an HTML table', 'html', () => `<table>${fill('a ', 30 * MB)}`, '#a'],
  ['millions of HTML comments', 'html', () => fill('<!---->', 30 * MB), '#a'],
  ['a YAML list of 30 MB', 'yaml', () => fill('- a\n', 30 * MB), '#/0'],
  ['a quoted YAML string of 40 MB', 'yaml', () => `a: "${fill('a', 40 * MB)}"`, '#/a'],
  ['deep YAML', 'yaml', () => fill('[', MB), '#/0'],
  ['100 MB of empty JSON objects', 'json', () => `[${fill('{},', 100 * MB)}1]`, '#/0'],
  ['a JSON selection of 20 million values', 'json', () => `[${fill('{},', 60 * MB)}1]`, '#'],
  ['a CSV row of 60 million fields', 'csv', () => fill(',', 60 * MB), '#row=1'],
  ['a CSV selection of 20 million rows', 'csv', () => fill('a\n', 40 * MB), '#col=1'],
  ['millions of matches', 'txt', () => fill('a ', 8 * MB), '#match=a'],
])('%s: refused', (_, extension, make, fragment) =>
  expect(ask(extension, make(), 'follow', fragment).answer).toBe('TOO_LARGE'),
)

test.each([
  ['XML with 620,000 elements', 'xml', () => `<r>${'<b/>'.repeat(620_000)}</r>`, '#xpath://b[last()]'],
  ['XML with 165,000 records', 'xml', () => `<r>${RECORD.repeat(165_000)}</r>`, '#element(/1)'],
  ['XML with a comment of 30 MB', 'xml', () => `<r id="a"><!--${fill('a-b ', 30 * MB)}--></r>`, '#a'],
  [
    'XML with a CDATA section of 30 MB',
    'xml',
    () => `<r id="a"><![CDATA[${fill('a] ', 30 * MB)}]]></r>`,
    '#a',
  ],
  ['an HTML table of 310,000 rows', 'html', () => `<table id=a>${ROW.repeat(310_000)}`, '#a'],
  ['HTML with 1,240,000 elements', 'html', () => '<p>'.repeat(1_240_000), '#xpath://p[last()]'],
  ['HTML with a picture of 30 MB in it', 'html', () => `<img id=a src="data:,${fill('a', 30 * MB)}">`, '#a'],
  ['HTML with 15 million words', 'html', () => `<p id=a>${fill('a ', 30 * MB)}`, '#L1:~:text=a'],
  ['a YAML list of 310,000 items', 'yaml', () => '- a\n'.repeat(310_000), '#/309999'],
  ['a YAML flow list of 820,000 items', 'yaml', () => `[${'1,'.repeat(820_000)}]`, '#/819999'],
  ['a YAML flow list of 270,000 lists', 'yaml', () => `[${'[1],'.repeat(270_000)}]`, '#/269999'],
  ['a quoted YAML string of 19 MB', 'yaml', () => `a: "${fill('a', 19 * MB)}"`, '#/a'],
  ['24 million JSON values', 'json', () => `[${'{},'.repeat(24e6)}1]`, '#/24000000'],
  ['a JSON selection of 4.9 million values', 'json', () => `[${'{},'.repeat(4.9e6)}1]`, '#'],
  [
    'JSON that is nested a million deep',
    'json',
    () => fill('[', MB) + fill(']', MB),
    `#${'/0'.repeat(50_000)}`,
  ],
  ['a CSV row of 19 million fields', 'csv', () => fill(',', 19 * MB), '#cell=1,9'],
])('%s: answered', (_, extension, make, fragment) =>
  expect(ask(extension, make(), 'follow', fragment).answer).toBe('found'),
)

test.each([
  ['verbatim', 'a ', 'a'],
  ['with another dash', 'a–b ', 'a-b'],
])('a quote that stands millions of times, %s, is refused', (_, piece, quote) =>
  expect(ask('txt', fill(piece, 30 * MB), 'cite', quote).answer).toBe('TOO_LARGE'),
)

test('a million errors in YAML are one', () =>
  expect(ask('yaml', `[${fill(',', 1.2 * MB)}]`, 'follow', '#/0').answer).toBe('BAD_DOCUMENT'))

test.each([
  ['csv', () => numbered(420_000, (n) => `${n},Barn owl,${n % 97},marsh\n`), '419999', 'cell=420000,1'],
  [
    'csv',
    () => numbered(420_000, (n) => `${n},Barn owl,${n % 97},marsh\n`),
    'no such owl',
    'QUOTE_NOT_FOUND',
  ],
  [
    'json',
    () => `[${numbered(240_000, (n) => `{"id":${n},"name":"Barn owl","n":[1,2]},`)}0]`,
    '239999',
    '/239999/id',
  ],
])('a quote in 10 MB of %s takes under 200 MB (%#)', (extension, make, quote, expected) => {
  const { answer, megabytes } = ask(extension, make(), 'cite', quote)
  expect(answer).toBe(expected)
  expect(megabytes).toBeLessThan(200)
})
