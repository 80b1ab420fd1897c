import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { SAVED_AS } from '../support/command.js'
import { enter, faultsIn, faultsOf, linksTo, REPOSITORY } from '../support/sites.js'

test.each([
  ['setext headings', 'One\n===\n\nTwo\n---', ['one', 'two'], []],
  ['quoted and listed headings', '> ## Quoted\n\n- ## Listed ##', ['quoted', 'listed'], []],
  ['HTML', '<h2>In <b>tags</b></h2>\n\n<a name="Old"></a><p id="own">', ['in-tags', 'Old', 'own'], []],
  [
    'markup in a heading',
    '# *The* `a_b()` [owl](README.md) __hunts__',
    ['the-a_b-owl-hunts'],
    ['the-ab-owl-hunts'],
  ],
  [
    'entities and emoji',
    '# Q &amp; A\n# 🚀 Launch\n# :tada: Done',
    ['q--a', '-launch', 'tada-done'],
    ['q-amp-a', 'launch'],
  ],
  ['other scripts', '# Über uns\n# 安装', ['über-uns', '%C3%BCber-uns', '安装'], ['uber-uns']],
  ['repeats', '# A\n# A\n# A 1\n# A', ['a', 'a-1', 'a-1-1', 'a-2'], ['a-3']],
  ['front matter', '---\ntitle: x\n# note\n---\n# Real', ['real'], ['note', 'title-x']],
  [
    'code and comments',
    '```\n# Fenced\n```\n\n    # Indented\n\n<!--\n# Hidden\n-->\n#Tag',
    [],
    ['fenced', 'indented', 'hidden', 'tag'],
  ],
  [
    "GitHub's prefix and case",
    '# Install',
    ['user-content-install', 'INSTALL', 'top', ''],
    ['user-content-gone'],
  ],
  ['an explicit id, which GitHub lacks', '# Install {#setup}', ['install-setup'], ['setup']],
  ['lines', 'a\nb\nc\n', ['L3', 'L1-L3'], ['L4', 'L1-L9']],
  [
    'text fragments',
    '# Owls\n\nThe *snowy* owl',
    [':~:text=snowy%20owl', 'owls:~:text=The'],
    [':~:text=hawk'],
  ],
  ['parameters', '# Install', ['install?os=mac'], ['setup?os=mac']],
])('fragments and %s', async (_, markdown, good, bad) => {
  const links = [...good, ...bad].map((fragment) => `page.md#${fragment}`)
  expect(await faultsOf({ 'README.md': linksTo(links), 'page.md': markdown })).toEqual(
    links.slice(good.length).map((link) => `MISSING_TARGET ${link}`),
  )
})

test.each([
  ['references', '[x][a] [a] none[i][j]\n\n[a]: gone.md "title"', ['gone.md']],
  ['footnotes', 'x[^1][^2]\n\n[^1]: Word\n[^2]: See [x](gone.md)', ['gone.md']],
  ['images', '[![x](a.png "t")](b.md)', ['a.png', 'b.md']],
  ['tables', '| a | b |\n|---|---|\n| x \\| y | [x](gone.md) |', ['gone.md']],
  ['HTML', 'a <a href="a.md">x</a>\n\n<p>\n<img src=b.png>\n</p>', ['a.md', 'b.png']],
  ['code and comments', '`[x](a)` \\[x](b)\n\n~~~\n[x](c)\n~~~\n\n    [x](d)\n\n<!-- [x](e) -->', []],
  ['front matter', '---\nsee: "[x](a)"\n---\n', []],
  ['escapes', '[x](<a (1).md>) [x](a%20\\(1\\).md) [x](a&#32;(1).md) [x]()', []],
])('links in %s', async (_, markdown, expected) => {
  expect(await faultsOf({ 'README.md': markdown, 'a (1).md': '' })).toEqual(
    expected.map((link) => `MISSING_FILE ${link}`),
  )
})

test('paths are read as GitHub reads them', async () => {
  const good = [
    '/src',
    '../src/',
    '../lib#use',
    '../lib/#readme',
    '/lib/README.md?plain=1#L1',
    '../src/a.kt#L2',
    '/src/a.html#L1',
    '../../../issues/7',
    'a.svg#gh-dark-mode-only',
    'a.png#center',
  ]
  const bad = {
    '../lib#gone': 'MISSING_TARGET',
    '../src#any': 'MISSING_TARGET',
    '/lib/README.md?plain=1#L2': 'MISSING_TARGET',
    '/lib/README.md?plain=1#use': 'MISSING_TARGET',
    '../src/a.kt#L3': 'MISSING_TARGET',
    '../src/a.kt#L0': 'MALFORMED_FRAGMENT',
    '../lib/readme.md': 'WRONG_CASE',
    guide: 'MISSING_FILE',
    'guide.html': 'MISSING_FILE',
    '../../above.md': 'MISSING_FILE',
  }
  enter({
    ...REPOSITORY,
    'docs/guide.md': linksTo([...good, ...Object.keys(bad)]),
    'docs/a.svg': '<svg/>',
    'docs/a.png': '',
    'lib/README.md': '# Use\n',
    'src/a.kt': 'a\nb\n',
    'src/a.html': '<p>',
  })
  const expected = Object.entries(bad).map(([link, code]) => `${code} ${link}`)
  expect(await faultsIn(['docs'])).toEqual(expected)
  expect(await faultsIn(['docs/guide.md'])).toEqual(expected)
})

test('MDX has prose in its components, and comments of its own', async () => {
  const mdx =
    'import A from "./a"\n\n<A b={c}>\n    [x](a.md)\n</A>\n\n{/*\n\n[x](b.md)\n\n*/}\n\n<img src={logo} />'
  expect(await faultsOf({ 'page.mdx': mdx })).toEqual(['MISSING_FILE a.md'])
})

test.each(Object.entries(SAVED_AS))('a file saved as %s gives the same report', async (_, save) => {
  enter({
    'a.md': save('---\ntitle: x\n---\n# Café\n\né [x](#café) [x](#thé)\n'),
    'b.html': save('<p id=é>\n<a href=#é><a href=#è>'),
  })
  expect((await check()).problems.map(({ line, column, link }) => [line, column, link])).toEqual([
    [6, 18, '#thé'],
    [2, 20, '#è'],
  ])
})
