import { cite, follow, openDocument } from 'hpurl/documents'
import { expect, test } from 'vitest'

const cells = [
  {
    cell_type: 'code',
    source: ['a = 1\n', 'b = 2'],
    id: 'sums',
    outputs: [
      { output_type: 'stream', text: ['first owl\n', 'second owl\n'] },
      { output_type: 'error', traceback: ['\x1b[31mValueError\x1b[0m: no owl', 'at dusk'] },
      {
        output_type: 'execute_result',
        data: {
          'text/plain': ['Wren\n', '7'],
          'text/html': [
            '<style>td { top: 0 }</style>\n',
            '\n',
            '    <td>Wren</td><td>7</td><td>a &lt; b</td>',
          ],
        },
      },
    ],
  },
  {
    cell_type: 'markdown',
    source: [
      '"Quoted" \\\\ first\n',
      '## Barn Owl (Tyto)\n',
      'Most **owls**\n',
      'hunt\tat [night](b.ipynb#Night) <a id="dusk"></a>',
    ],
  },
  { cell_type: 'markdown', source: 'One *string* here' },
]
const NOTEBOOK = JSON.stringify({ cells, nbformat: 4 }, null, 1)
const lineOf = (text) => NOTEBOOK.split('\n').findIndex((line) => line.includes(text)) + 1

test.each([
  ['a = 1\nb = 2', '/cells/0/source'],
  ['b = 2', '/cells/0/source/1'],
  ['first owl second owl', '/cells/0/outputs/0/text'],
  ['ValueError: no owl\nat dusk', '/cells/0/outputs/1/traceback'],
  ['Wren 7', '/cells/0/outputs/2/data/text~1plain'],
  ['7 a < b', '/cells/0/outputs/2/data/text~1html'],
  ['Most owls hunt at night', '/cells/1/source'],
  ['Most **owls** hunt', '/cells/1/source'],
  ['One string here', '/cells/2/source'],
])('%j is cited as %s, by its type or its content', async (quote, pointer) => {
  expect([await cite(NOTEBOOK, quote, { type: 'ipynb' }), await cite(NOTEBOOK, quote)]).toEqual([
    pointer,
    pointer,
  ])
  expect((await follow(`a.ipynb#${pointer}`, NOTEBOOK)).status).toBe('found')
})

test('a quote does not run from one cell into the next', async () => {
  await expect(cite(NOTEBOOK, 'night One string')).rejects.toMatchObject({ code: 'QUOTE_NOT_FOUND' })
})

test('the cells of nbformat 3 are read', async () => {
  const old = JSON.stringify({ worksheets: [{ cells: [{ cell_type: 'code', input: ['a\n', 'b'] }] }] })
  expect(await cite(old, 'a b', { type: 'ipynb' })).toBe('/worksheets/0/cells/0/input')
})

test.each(['null', '{"cells":[null,7,{"source":[1],"outputs":[null]}]}'])(
  '%s has no anchors',
  async (json) => {
    expect(await (await openDocument(json, { type: 'ipynb' })).anchors()).toEqual([])
  },
)

test("a heading is found by Jupyter's id and by GitHub's", async () => {
  for (const id of ['Barn-Owl-(Tyto)', 'barn-owl-tyto'])
    expect((await follow(`a.ipynb#${id}`, NOTEBOOK)).targets).toMatchObject([
      { text: 'Barn Owl (Tyto)', line: lineOf('## Barn') },
    ])
  expect((await follow('a.ipynb#Barn-Owl', NOTEBOOK)).status).toBe('missing')
})

test('anchors and links have their places in the file', async () => {
  const notebook = await openDocument(NOTEBOOK, { type: 'application/x-ipynb+json' })
  const anchors = await notebook.anchors()
  expect(anchors).toEqual([
    { fragment: 'cell-id=sums', line: lineOf('"source"') },
    { fragment: 'Barn-Owl-(Tyto)', line: lineOf('## Barn') },
    { fragment: 'dusk', line: lineOf('[night]') },
  ])
  for (const { fragment } of anchors) expect((await notebook.follow(fragment)).status).toBe('found')
  const line = lineOf('[night]')
  const column = NOTEBOOK.split('\n')[line - 1].indexOf('b.ipynb') + 1
  expect(await notebook.links()).toEqual([{ href: 'b.ipynb#Night', line, column }])
})
