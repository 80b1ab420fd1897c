import { tests as examples } from 'commonmark-spec'
import fc from 'fast-check'
import Slugger from 'github-slugger'
import { describe, expect, test } from 'vitest'
import { githubSlugger } from '../../../../dist/documents/formats/markdown/github-ids.js'
import { outlineOf } from '../../../../dist/documents/formats/markdown/outline.js'
import { byMarkdownIt, fromOutline } from '../../../support/markdown-it-outline.js'

// The empty line keeps a leading `---` from starting front matter.
function agree(text) {
  const markdown = `\n${text}`
  expect(fromOutline(markdown, outlineOf(markdown)), markdown).toEqual(byMarkdownIt(markdown))
}

const joined = (parts, maxLength) =>
  fc.array(parts, { minLength: 1, maxLength, size: 'max' }).map((list) => list.flat().join(''))
const hrefsIn = (markdown, dialect) => outlineOf(markdown, dialect).links.map(({ href }) => href)

describe('beside markdown-it', () => {
  test.each(['\n', '\r\n', '\r'])("all of CommonMark's examples, with %j", (ending) => {
    expect(examples.length).toBeGreaterThan(650)
    for (const { markdown } of examples) agree(markdown.replaceAll('→', '\t').replaceAll('\n', ending))
  })

  test('random inline text', () => {
    const piece = fc.constantFrom(
      ...[
        '[',
        ']',
        '[',
        ']',
        '(',
        ')',
        '](u)',
        '](<v w> "t")',
        '![',
        '!',
        '[a]',
        '[b]',
        '[]',
        '`',
        '``',
        '\\',
      ],
      ...['*', '**', '_', '__', '~~', '~', ' ', ' ', 'x', 'é', '.', '"', "'", '\nx', '&amp;', '&#42;'],
      ...['<', '>', '<i>', '<!-- [a] -->', '<a href="h">', '<m:n>'],
    )
    // After `[a]`, markdown-it takes `[[b]]` for a label and a broken `(…` for part of the link. CommonMark does not.
    const text = joined(piece, 12).filter((inline) => !/\]\[[^\]]*\[|\]\((?!u\)|<v w>)|\\\]\[/.test(inline))
    fc.assert(
      fc.property(text, (inline) => agree(`x${inline}\n===\n\n[a]: A`)),
      { numRuns: 3000, seed: 1 },
    )
  })

  test('random blocks', () => {
    const mark = fc.constantFrom(
      '',
      '',
      '',
      ' ',
      '  ',
      '    ',
      '\t',
      '> ',
      '>',
      '- ',
      '* ',
      '1. ',
      '2. ',
      '-\t',
    )
    const content = fc.constantFrom(
      ...[
        '',
        '',
        '[x](N)',
        '[x](N)',
        '[x](N)',
        '# hN',
        '## hN ##',
        '```',
        '````',
        '~~~',
        '---',
        '===',
        '***',
      ],
      ...['-', '<div>', '<!--', '-->', '<i>', '<pre>', '</pre>', '[a]: N\n', '[a]', '`', 'text'],
    )
    const line = fc.tuple(mark, mark, content, fc.nat(99))
    const text = joined(
      line.map(
        ([outer, inner, rest, number]) => `${outer}${number % 3 ? '' : inner}${rest.replace('N', number)}\n`,
      ),
      7,
    )
    // markdown-it lets `>` go on a quote at any indent, and lets an indented lazy line end a paragraph.
    const isLoose = (blocks) =>
      /^ *(\t| {4})[ \t]*>|(^|\n)[ \t]*(\S+[ \t]{2,}|\S+\t| +\d\. ).*\n(.+\n)*?(\t| {4})/m.test(blocks)
    fc.assert(
      fc.property(
        text.filter((blocks) => !isLoose(blocks)),
        agree,
      ),
      { numRuns: 3000, seed: 1 },
    )
  })

  test('random tables', () => {
    const row = joined(fc.constantFrom('|', '|', ' ', '\\|', '`', '[x](a)', '[x', '](b)', 'x'), 8)
    const rule = fc.constantFrom('-|-', '|-|', '| :-: | -- |', '|-|-|-|', ':-|')
    fc.assert(
      fc.property(fc.constantFrom('', '> ', 'text\n'), row, rule, row, row, (lead, ...lines) =>
        agree(
          lines
            .map((line, index) => (index > 0 && lead !== '> ' ? line : lead + line).trimStart())
            .join('\n'),
        ),
      ),
      { numRuns: 1000, seed: 1 },
    )
  })

  test.each([
    ['[a][[b]](u)\n\n[a]: A', ['u', 'A']],
    ['>\n    > [x](code)', []],
    ['[a]: A\n    [x](b)', ['A', 'b']],
  ])('where markdown-it departs from CommonMark, %j follows CommonMark', (markdown, hrefs) =>
    expect(hrefsIn(markdown)).toEqual(hrefs),
  )
})

test("ids are github-slugger's", () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary-ascii' }),
    fc.constantFrom('a', 'A', 'a 1', 'a-1-1', 'É!', ''),
  )
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      const slugger = new Slugger()
      expect(texts.map(githubSlugger())).toEqual(texts.map((heading) => slugger.slug(heading)))
    }),
    { numRuns: 500, seed: 1 },
  )
})

test.each([
  [
    'See https://a.example/b_(c), or (http://d.example/e).',
    ['https://a.example/b_(c)', 'http://d.example/e'],
  ],
  ['**https://a.example/b**, “见https://a.example/c。”', ['https://a.example/b', 'https://a.example/c']],
  ['[https://a.example](b) <a href=c>https://d.example</a> `https://e.example`', ['b', 'c']],
  ['xhttps://a.example git://b.example https://', []],
])('the bare links of %j', (markdown, hrefs) => expect(hrefsIn(markdown)).toEqual(hrefs))

describe('references', () => {
  const undefinedIn = (markdown) => outlineOf(markdown).undefinedReferences.map(({ label }) => label)

  test('one with no definition is found at its label', () => {
    expect(outlineOf('See [the guide][gide].\n\n[guide]: guide.md').undefinedReferences).toEqual([
      { label: 'gide', start: 16, end: 20, line: 1, column: 17 },
    ])
    expect(undefinedIn('A [`Meta`][], ![an owl][owl] and [a talk][2].')).toEqual(['`Meta`', 'owl', '2'])
  })

  test.each([
    'a[i][j], f()[0][key] and m[row][col][3]',
    'Known [1][2] and [3, 4][5]',
    'Use [a-z][a-z0-9_]* or [^x][yz]',
    'Re: [RFC][PATCH] and [i][j]',
    'run [--all][-v]',
    '- [Ana][update] Owls',
    'In `[code][too]`, \\[escaped][label], [just brackets] and [ ][]',
  ])('%j holds none', (markdown) => expect(undefinedIn(markdown)).toEqual([]))

  test('a definition is used only by a reference that leads to it', () => {
    const { links } = outlineOf('[A] ![x][c] `[b]`\n\n[a]: 1\n[a]: 2\n[b]: 3\n[c]: 4')
    expect(links.map(({ isUsed }) => isUsed)).toEqual([true, false, false, true])
  })
})

describe('dialects', () => {
  test.each([
    ['<Link to="/a">x</Link>\n<Card\n  title="a > b"\n\n  href={"/b"}\n/>', ['/a', '/b']],
    ["<Tabs.Item icon={<A b={{ c: '}' }} />} href='c' {...rest}>\n\n      [x](d)", ['c', 'd']],
    ['<Link to={path} href={`/a/$\u007bb}`} /> <img src={logo} /> <Count to="10" /> <Embed src="x1" />', []],
    ['<Image src="./a.png" /> <a href="b">x</a> <Link to="c">x</Link>', ['./a.png', 'b', 'c']],
    ['<Code text={`\n\n[x](no)\n\n`} />\n[x](a)', ['a']],
    ['import a from "[x](no)"\nexport const b = {\n\n  c: "[x](no)" }\n\n[x](a) {/* [x](no) */}', ['a']],
    ['<Tab>\n    ```\n    [x](no)\n    ```\n</Tab>\n\n<!--\n\n[x](no)\n-->', []],
    ['a < b, c <d and {e [x](a)', ['a']],
  ])('in MDX, the links of %j', (mdx, hrefs) => expect(hrefsIn(mdx, { isMdx: true })).toEqual(hrefs))

  test('in MDX, a heading may be indented or a tag, and holds no comment', () => {
    const { headings, ids } = outlineOf('<A>\n    ## Owls {/* #a */}\n</A>\n<h2 id="b">The *wren*</h2>', {
      isMdx: true,
    })
    expect([headings.map(({ text }) => text), ids.map(({ id }) => id)]).toEqual([
      ['Owls ', 'The wren'],
      ['b'],
    ])
  })

  test.each([
    [
      { templates: true },
      '[x]({% link a b.md %}#c) <a href="{{ d }}/e">',
      ['{% link a b.md %}#c', '{{ d }}/e'],
    ],
    [{ markdownInHtml: true }, '<div markdown="1">\n[x](a)\n</div>\n\n<div>\n[x](no)', ['a']],
    [{ proseFences: /^\{note\}/ }, '````{note}\n[x](a)\n```js\n[x](no)\n```\n````\n[x](b)', ['a', 'b']],
  ])('%j', (dialect, markdown, hrefs) => {
    expect(hrefsIn(markdown, dialect)).toEqual(hrefs)
    expect(hrefsIn(markdown)).not.toEqual(hrefs)
  })
})

// Read in quadratic time, each would outlast the test's time limit.
test.each([
  ...[
    '[',
    '![',
    '[a](',
    '[a](<',
    '[a](b "',
    '[a](b (',
    '[a]',
    '[a][',
    '[^',
    '[a]: b\n',
    '[a]: b "\n',
    '[![a](b)',
  ],
  ...[
    '<',
    '<a ',
    '<a b="',
    '<!--',
    'a <!--',
    'a <?',
    '<h1>',
    '<h1>a\n\n',
    '{',
    '{\n',
    '{/*',
    '<A b={',
    '<A b={}\n',
  ],
  ...[
    '`',
    '` `` ',
    '*a ',
    'a_ ',
    '*a_ ',
    ' ',
    '>',
    '> ',
    '- ',
    '-\n',
    '|',
    'a|b\n-|-\n',
    'http://a[',
    'http://a)',
  ],
  ...['```\n', '\\', '&', '# a\n', 'import {\n', '<A b="\n', '{"', "{ '\n", '<A\n', '{{', '[a]({{'],
])('100 KB of %j is read through', (piece) => {
  const text = piece.repeat(100_000 / piece.length)
  for (const dialect of [{}, { isMdx: true, templates: true }])
    expect(outlineOf(`${text}\n\n# ${text}\n\n[a]: b`, dialect).code.length).toBeLessThan(text.length)
})
