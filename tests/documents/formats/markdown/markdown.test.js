import fc from 'fast-check'
import { cite, follow, openDocument, select } from 'hpurl/documents'
import { expect, test } from 'vitest'

const type = 'text/markdown'
const GUIDE = `---
title: Owls
---
# Barn Owl (Tyto)

Most **owls** hunt at night &amp; sleep
by [day](day.md#noon). <!-- not shown -->

> - The \`snowy\`
>   owl does *not*.[^why]

## Top
## L3
## Why?
<div id="Map"><b>North</b> marsh</div>

| Bird | Count |
| ---- | ----- |
| *Wren* | 7 |

朝に<ruby>野鳥<rt>やちょう</rt></ruby>を見た。![A wren][wren]

[wren]: wren.png
[^why]: It is *light* all summer.
`

test.each([
  ['barn-owl-tyto', 'Barn Owl (Tyto)', 4],
  ['Barn-Owl-Tyto', 'Barn Owl (Tyto)', 4],
  ['user-content-barn-owl-tyto', 'Barn Owl (Tyto)', 4],
  ['why?os=mac', 'Why?', 14],
  ['top', 'Top', 12],
  ['l3', 'L3', 13],
  ['Map', 'North marsh', 15],
  ['fn-why', 'It is light all summer.', 24],
])('#%s is an element', async (fragment, text, line) => {
  expect(await follow(`a.md#${fragment}`, GUIDE)).toMatchObject({
    status: 'found',
    targets: [{ kind: 'id', text, line }],
  })
})

test.each([
  ['#barn-owl', 'missing'],
  ['#title-owls', 'missing'],
  ['#why:~:text=gone', 'fallback'],
  ['#:~:text=Most%20owls&text=gone', 'fallback'],
  ['#:~:text=gone', 'missing'],
  ['#L0', 'malformed'],
])('%s is %s', async (fragment, status) => {
  expect((await follow(`a.md${fragment}`, GUIDE)).status).toBe(status)
})

test.each([
  ['Most owls hunt', 'Most **owls** hunt', 6],
  ['night & sleep by day.', 'night &amp; sleep\nby [day](day.md#noon).', 6],
  ['The snowy owl does not', 'The `snowy`\n>   owl does *not', 9],
  ['North marsh', 'North</b> marsh', 15],
  ['Wren 7', 'Wren* | 7', 19],
  ['野鳥を見た', '野鳥<rt>やちょう</rt></ruby>を見た', 21],
  ['is light all', 'is *light* all', 24],
])('the rendered %j is cited, and found at its source', async (quote, written, line) => {
  for (const ending of ['\n', '\r\n']) {
    const source = GUIDE.replaceAll('\n', ending)
    const [target] = await select(`a.md#${await cite(source, quote, { type })}`, source)
    expect([source.slice(target.start, target.end), target.line]).toEqual([
      written.replace('\n', ending),
      line,
    ])
  }
})

test('a quote of the rendered text selects that text', async () => {
  expect(await cite(GUIDE, 'Most owls hunt at', { type })).toBe(':~:text=Most%20owls%20hunt%20at')
  expect((await select('a.md#:~:text=Most%20owls%20hunt', GUIDE))[0].text).toBe('Most owls hunt')
})

test('a fragment does not lead to an earlier copy in the source', async () => {
  const source = '<!-- owls hunt all night -->\n\nBarn *Owls* hunt all night long'
  const [target] = await select(`a.md#${await cite(source, 'Owls hunt all night', { type })}`, source)
  expect(target.line).toBe(3)
})

test('lines and quotes of the source have the answers of plain text', async () => {
  for (const fragment of ['L3', 'L4-L6', 'line=3,4', 'char=0,5', ':~:text=**owls**', '!s!not%20shown', ''])
    expect(await select(`a.md#${fragment}`, GUIDE)).toEqual(await select(`a.txt#${fragment}`, GUIDE))
  for (const quote of ['**owls** hunt', 'title: Owls', 'hunt at night'])
    expect(await cite(GUIDE, quote, { type })).toBe(await cite(GUIDE, quote, { type: 'txt' }))
})

test('anchors and links are listed in order', async () => {
  const guide = await openDocument(GUIDE, { type: 'md' })
  expect((await guide.anchors()).map(({ fragment, line }) => `${fragment} ${line}`)).toEqual([
    'barn-owl-tyto 4',
    'fnref-why 10',
    'top 12',
    'l3 13',
    'why 14',
    'Map 15',
    'fn-why 24',
  ])
  expect(await guide.links()).toEqual([
    { href: 'day.md#noon', line: 7, column: 10 },
    { href: 'wren.png', line: 23, column: 9 },
  ])
})

test.each([
  ['* *one*\n* two\n* three', '- one - two', 'one\ntwo'],
  ['1. *one*\n1. two\n1. three', 'one 2. two 3.', 'one\ntwo'],
  ['*one* two', 'one - two', undefined],
  ['*one* two', 'one 2. two', undefined],
])("in %j, the markers of %j are passed over only at a list's items", async (source, quote, text) => {
  const fragment = await cite(source, quote, { type }).catch(({ code }) => code)
  if (text) expect((await select(`a.md#${fragment}`, source))[0].text.replace(/[*1. ]/g, '')).toBe(text)
  else expect(fragment).toBe('QUOTE_NOT_FOUND')
})

test('any run of words is cited by a fragment that leads to those words', async () => {
  const dressed = fc.constantFrom(
    'W',
    '*W*',
    '`W`',
    '[W](x)',
    '<b>W</b>',
    'W\n',
    'W  \n',
    '\n\n## W\n',
    '\n\n> W',
    '\n\n- W',
    'W<!-- owl -->',
  )
  const words = fc.array(fc.tuple(fc.constantFrom('owl', 'wren', 'café'), dressed), {
    minLength: 3,
    maxLength: 25,
    size: 'max',
  })
  await fc.assert(
    fc.asyncProperty(words, fc.nat(), async (list, pick) => {
      const source = list.map(([word, dress]) => dress.replace('W', word)).join(' ')
      const from = pick % (list.length - 2)
      const quoted = list.slice(from, from + 3).map(([word]) => word)
      const [{ start, end }] = await select(
        `a.md#${await cite(source, quoted.join(' '), { type, occurrence: 1 })}`,
        source,
      )
      expect(
        source
          .slice(start, end)
          .replaceAll('<!-- owl -->', '')
          .match(/owl|wren|café/g),
      ).toEqual(quoted)
    }),
  )
})

test('MDX is read as MDX: indented text is no code', async () => {
  const document = await openDocument('<Tabs>\n\n    ## Owls\n\n</Tabs>\n', { type: 'mdx' })
  expect(await document.anchors()).toEqual([{ fragment: 'owls', line: 3 }])
})
