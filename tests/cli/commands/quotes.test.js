import { expect, test } from 'vitest'
import { refused, SAVED_AS, workspace } from '../../support/command.js'
import { bookOf, pdfOf } from '../../support/documents.js'

const { hpurl, save } = workspace()
save('owls.html', '<nav>Buy a café table</nav><p>Barn owls hunt voles at night, near the café.</p>')
save('owls.epub', bookOf(['<p>Owls</p>']))

const answersOf = ({ out }) =>
  out
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

test('each line is answered in order, and a bad one does not end the run', () => {
  const selector = {
    type: 'TextQuoteSelector',
    exact: 'hunt mice at',
    prefix: 'Barn owls ',
    suffix: ' night',
  }
  const input = [
    'owls hunt voles',
    '',
    '"Barn owls … at night"',
    JSON.stringify({ id: 'q7', quote: 'Barn owls eat voles at night' }),
    JSON.stringify({ id: 8, target: [{ selector: [{ type: 'TextPositionSelector' }, selector] }] }),
    '{"quote": "cut off',
    'Buy a café table',
  ].join('\n')
  const result = hpurl(['quotes', 'owls.html', '--exclude', 'nav'], { input })
  expect(answersOf(result)).toMatchObject([
    { input: 1, match: 'exact', text: 'owls hunt voles', fragment: expect.stringMatching(/^:~:text=/) },
    { input: 3, match: 'elided' },
    { input: 4, id: 'q7', match: 'near', differences: [{ quoted: 'eat' }] },
    { input: 5, id: 8, match: 'near', text: 'hunt voles at' },
    { input: 6, error: { code: 'INVALID_VALUE', message: expect.stringContaining('not valid JSON') } },
    { input: 7, match: 'none' },
  ])
  expect(result).toMatchObject({ status: 1, err: expect.stringContaining('4 of 6 quotes') })
})

const RECORDS = [{ id: 1, quote: 'owls hunt voles' }, 'Barn owls … at night']

test.each([
  ['an array on one line', JSON.stringify(RECORDS), ['exact', 'elided']],
  ['an indented array', JSON.stringify(RECORDS, null, 2), ['exact', 'elided']],
  ['an indented record', JSON.stringify(RECORDS[0], null, 2), ['exact']],
  [
    'a code block',
    ['```jsonl', ...RECORDS.map((item) => JSON.stringify(item)), '```'].join('\r\n'),
    ['exact', 'elided'],
  ],
  [
    'a code block amid prose',
    `Here are the quotes:\n\`\`\`json\n${JSON.stringify(RECORDS, null, 2)}\n\`\`\`\nThat is all.`,
    ['exact', 'elided'],
  ],
  ['a Markdown list', '- owls hunt voles\n1. "hunt voles" [1]', ['loose', 'loose']],
  ['text that starts with a bracket', '[B]arn owls hunt', ['loose']],
])('the list may be %s', (_, input, grades) =>
  expect(answersOf(hpurl(['quotes', 'owls.html'], { input })).map(({ match }) => match)).toEqual(grades),
)

test('a line without a quote gets an error that says what it lacks', () => {
  const input = 'owls hunt\n.\n{"text":"owls hunt"}'
  expect(answersOf(hpurl(['quotes', 'owls.html'], { input })).map(({ error }) => error?.message)).toEqual([
    undefined,
    expect.stringContaining('no words'),
    expect.stringMatching(/"quote".*\["text"\]/),
  ])
})

test('a loose quote passes, unless --exact is given', () => {
  const input = '**Barn owls** hunt\n'
  expect(hpurl(['quotes', 'owls.html'], { input })).toMatchObject({ status: 0, err: '' })
  expect(hpurl(['quotes', 'owls.html', '--exact'], { input }).status).toBe(1)
})

test('a PDF is checked against a list as Windows saves it', async () => {
  save('owls.pdf', await pdfOf(['Title', 'Barn owls hunt near the café']))
  save('list.txt', SAVED_AS['UTF-16LE']('near the café\nTitle\n'))
  expect(answersOf(hpurl(['quotes', 'owls.pdf', 'list.txt']))).toMatchObject([
    { match: 'exact', page: 2, rectangles: [{ page: 2 }] },
    { match: 'exact', page: 1 },
  ])
})

test.each([
  [['owls.html'], '\n', 'no quotes'],
  [['owls.html'], '[\n "owls hunt",\n "at night",\n]\n', 'not valid JSON'],
  [['owls.html', 'owls.epub'], '', 'owls.epub is not text'],
  [['-'], 'owl', 'both be on standard input'],
  [['owls.html', '--exclude', 'nav > a'], 'owl', 'exclude takes selectors'],
])('a wrong call is refused: %j', (args, input, words) =>
  expect(hpurl(['quotes', ...args], { input })).toEqual(refused(words)),
)
