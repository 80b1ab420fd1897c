import { tests as examples } from 'commonmark-spec'
import { parseFragment } from 'parse5'
import { expect, test } from 'vitest'
import { outlineOf } from '../../../../dist/documents/formats/markdown/outline.js'

const idsIn = (markdown) => outlineOf(markdown).headings.map(({ id }) => id)
const linksIn = (markdown, dialect) =>
  outlineOf(markdown, dialect).links.map(
    ({ kind, href, line, column, start, end }) =>
      `${kind} ${href} ${line}:${column} ${markdown.slice(start, end)}`,
  )

test.each([
  ['# Barn owl (*Tyto*)', ['barn-owl-tyto']],
  ['Owls\n====\n\n> ## In `a_quote` ##', ['owls', 'in-a_quote']],
  ['# [A link](x.md) &amp; ![an image](a.png) 🦉', ['a-link---']],
  ['# a\n# a\n# a-1\n<h2 align="center">A</h2>', ['a', 'a-1', 'a-1-1', 'a-2']],
  ['---\ntitle: x\n---\n# a\n```\n# code\n```\n<!--\n# comment\n-->', ['a']],
  ['\ufeff# a\r\n\r\n+++\r\n', ['a']],
  ['two\nlines\n---', ['twolines']],
])('the headings of %j', (markdown, ids) => expect(idsIn(markdown)).toEqual(ids))

test('a heading has its text, source, level and line', () => {
  expect(outlineOf('+++\na = 1\n+++\n\n## The *owl* {#x}\n')).toMatchObject({
    frontMatter: 'a = 1\n',
    headings: [{ text: 'The owl {#x}', source: 'The *owl* {#x}', level: 2, line: 5 }],
  })
})

test('ids come from HTML and footnotes, and not from code or comments', () => {
  const markdown =
    'a <a name=b></a> `<i id=no>`[^N]\n\n<div id="c" name="no"><!-- <p id=no> -->\n\n[^n]: Note'
  expect(outlineOf(markdown).ids.map(({ id, line }) => `${id} ${line}`)).toEqual([
    'b 1',
    'fnref-n 1',
    'c 3',
    'fn-n 5',
  ])
})

test.each([
  ['[a](b.md) `[a](no)` [a](b.md "t")', ['inline b.md 1:5 b.md', 'inline b.md 1:25 b.md']],
  ['\ufeff[a]( <b c.md> )', ['inline b c.md 1:7 b c.md']],
  ['> - x\r\n>   [a](\r\n>   b\\_c&amp;d)', ['inline b_c&d 3:5 b\\_c&amp;d']],
  ['[![a](i.png)](b)', ['image i.png 1:7 i.png', 'inline b 1:15 b']],
  ['x [a][B] ![b]\n\n[b]:\n  <c.md>', ['definition c.md 4:4 c.md']],
  [
    '<https://a.example> https://b.example/#c.',
    [
      'autolink https://a.example 1:2 https://a.example',
      'autolink https://b.example/#c 1:21 https://b.example/#c',
    ],
  ],
  ['| a | b |\n|-|-|\n| \\| [a](b) | [a](b) |', ['inline b 3:10 b', 'inline b 3:19 b']],
  [
    'a[^1]\n\n[^1]: word\n[^2]: [a](b)\n\n    [c](d)\n\n[^3]:\n\n# [e](f)',
    ['inline b 4:11 b', 'inline d 6:9 d', 'inline f 10:7 f'],
  ],
  ['a <a\n href=" b&amp;c ">', ['html b&c 2:9 b&amp;c']],
  [
    '- <div>\n  <img srcset="a.png 1x, b.png" src=c.png>',
    ['html a.png 2:16 a.png', 'html b.png 2:26 b.png', 'html c.png 2:37 c.png'],
  ],
  ['<script>\n"<a href=no>"\n</script>\n\n    [a](no)', []],
])('the links of %j', (markdown, links) => expect(linksIn(markdown)).toEqual(links))

test('a dialect may read indented lines and those after a tag as Markdown', () => {
  const dialect = { indentedCode: false, htmlBlocks: false }
  expect(linksIn('<Tabs>\n[a](b)\n\n    [c](d)', dialect)).toEqual(['inline b 2:5 b', 'inline d 4:9 d'])
})

test("the links of CommonMark's examples are those of their HTML, with either line ending", () => {
  const hrefsIn = (node) => [
    ...(node.attrs ?? []).filter(({ name }) => name === 'href' || name === 'src').map(({ value }) => value),
    ...(node.childNodes ?? []).flatMap(hrefsIn),
  ]
  const plain = (hrefs) => new Set(hrefs.map((href) => unescape(encodeURI(decodeURI(href.trim())))))
  // GitHub also links what is bare, and an HTML parser drops a tag that is never finished.
  const comparable = examples.filter(({ html }) => !/(^|[^">])https?:\/\/|>https?:[^<]*<\/p>/.test(html))
  expect(comparable.length).toBeGreaterThan(600)
  for (const { markdown, html } of comparable) {
    for (const ending of ['\n', '\r\n']) {
      const source = markdown.replaceAll('→', '\t').replaceAll('\n', ending)
      const links = outlineOf(source).links.filter(({ isUsed = true }) => isUsed)
      expect(plain(links.map(({ href }) => href)), source).toEqual(plain(hrefsIn(parseFragment(html))))
      for (const { href, start, end } of links.filter(() => !/[\\&@]/.test(source)))
        expect(source.slice(start, end).replaceAll('\r', ''), source).toBe(href)
    }
  }
})
