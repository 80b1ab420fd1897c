import { renameSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { move } from '../../../dist/check/edits/move/move.js'
import { check } from '../../../dist/check/index.js'
import { moveText } from '../../../dist/check/reports/move.js'
import { commit, enterRepository, read, snapshot } from '../../support/repository.js'
import { enter, REPOSITORY, writeFiles } from '../../support/sites.js'

const docusaurus = (options = '') =>
  `export default { url: 'https://site.example', presets: [['classic', { ${options} }]] }`
const collection = (name) =>
  `collections:\n  ${name}:\n    output: true\n    permalink: /:collection/:path/\n`
const matter = (text) => `---\n---\n${text}`
const VITEPRESS = { ...REPOSITORY, '.vitepress/config.js': 'export default {}' }

describe('a folder that the configuration names', () => {
  const cases = {
    mkdocs: [
      ['docs', 'manual', 'mkdocs.yml'],
      (name) => ({
        'mkdocs.yml': `${name === 'docs' ? '' : `docs_dir: ${name}\n`}nav:\n  - a.md\n`,
        'README.md': `[x](${name}/a.md#a--b)`,
        [`${name}/a.md`]: '# A & B\n[x](b.md#top-1) [x](../b/)',
        [`${name}/b.md`]: '# Top 1\n[x](a.md#a-b)',
      }),
    ],
    docusaurus: [
      ['blog', 'news', 'docusaurus.config.js'],
      (name) => ({
        'docusaurus.config.js': docusaurus(name === 'blog' ? '' : `blog: { path: '${name}' }`),
        'docs/a.md': `[x](/blog/one) [x](../${name}/one.md)`,
        [`${name}/one.md`]: '[x](/docs/a)',
      }),
    ],
    jekyll: [
      ['_docs', '_manual', '_config.yml'],
      (name) => ({
        '_config.yml': collection(name.slice(1)),
        'index.md': matter(`[x]({% link ${name}/a.md %}) [x]({{ '/${name.slice(1)}/a/' | relative_url }})`),
        [`${name}/a.md`]: matter('[x](/)'),
      }),
    ],
  }

  test.each(Object.entries(cases).flatMap((entry) => [false, true].map((flag) => [...entry, flag])))(
    'of %s is refused, and the way out works (%#)',
    async (generator, [[old, now, settings], files], isCommitted) => {
      enterRepository(files(old))
      const { message } = await move(old, now).catch((error) => error)
      expect(message).toContain(
        `in ${old} would leave the site: by ${settings}, ${generator} does not publish`,
      )
      expect(snapshot()).toEqual(files(old))

      renameSync(old, now)
      writeFiles('.', { [settings]: files(now)[settings] })
      if (isCommitted) commit()
      expect(await move(old, now)).toMatchObject({ outcome: 'made', unsure: [] })
      expect([snapshot(), (await check()).problems]).toEqual([files(now), []])
    },
  )

  test('without git, the links by path are mended, and the report says what it cannot know', async () => {
    const [, files] = cases.mkdocs
    enter({ ...REPOSITORY, ...files('manual'), 'README.md': files('docs')['README.md'] })
    expect(await move('docs', 'manual')).toMatchObject({
      outcome: 'made',
      unsure: [{ file: 'mkdocs.yml', reason: expect.stringContaining('git does not have') }],
    })
    expect(snapshot()).toEqual(files('manual'))
  })

  test('an entry that the hand left dead in the configuration is listed', async () => {
    const settings = (blog) =>
      docusaurus(blog).replace(
        'presets',
        "themeConfig: { navbar: { items: [{ to: '/blog/one' }] } }, presets",
      )
    enterRepository({ 'docusaurus.config.js': settings(), 'blog/one.md': '' })
    renameSync('blog', 'news')
    writeFiles('.', { 'docusaurus.config.js': settings("blog: { path: 'news', routeBasePath: 'news' }") })
    expect((await move('blog', 'news')).unsure).toMatchObject([
      { link: '/blog/one', suggestion: '/news/one' },
    ])
  })
})

test('a page leaves its site only by hand, and the report names the address that is gone', async () => {
  enterRepository({ 'mkdocs.yml': '', 'docs/a.md': '[x](b.md)', 'docs/b.md': '' })
  await expect(move('docs/a.md', 'a.md')).rejects.toThrow('docs/a.md would leave the site')
  await expect(move('docs/a.md', 'docs/a.txt')).rejects.toThrow('does not publish docs/a.txt')
  renameSync('docs/a.md', 'a.md')
  expect((await move('docs/a.md', 'a.md')).redirect).toBe('The site no longer has: /a/')
  expect(read('a.md')).toBe('[x](docs/b.md)')
})

test.each([
  ['docs/nothere.md', 'docs/a.md', 'There is no docs/nothere.md to move: no commit has it'],
  ['dcos', 'docs', 'There is no dcos to move'],
  ['docs/a.md#tpo', 'docs/a.md#top', 'There is no docs/a.md#tpo'],
  ['docs/a.md', 'docs/b', 'Write docs/b.md, or docs/b/'],
  ['docs/a.md', 'docs/v1.2', 'Write docs/v1.2.md'],
])('the slip in %s to %s is named', async (old, now, words) => {
  enterRepository({ 'docs/a.md': '# Top\n[x](gone.md)' })
  await expect(move(old, now)).rejects.toThrow(words)
})

test.each([
  ['a.md', 'b.md'],
  ['a.md#top', 'a.md#Start'],
])('%s to %s can be run twice', async (old, now) => {
  enterRepository({ 'a.md': '# Top', 'c.md': '[x](a.md#top)' })
  await move(old, now)
  expect(moveText(await move(old, now)).at(-1)).toBe(
    `Nothing was changed: there is no ${old}, and no link leads to it`,
  )
})

describe('imports', () => {
  test('in MDX are rewritten, but not in an example, and back', async () => {
    const page = (up) =>
      `import A from '${up}a.svg?raw'\r\nimport {\r\n  B,\r\n} from "${up}B"\r\nimport '${up}s.css'\r\nimport P from 'p'\r\n\r\n\`\`\`js\r\nimport A from './a.svg'\r\n\`\`\`\r\n`
    enter({ ...REPOSITORY, 'p.mdx': page('./'), 'a.svg': '', 'B.tsx': '', 's.css': '' })
    const { rewritten, unsure } = await move('p.mdx', 'sub/p.mdx')
    expect([read('sub/p.mdx'), rewritten.length]).toEqual([page('../'), 3])
    expect(unsure).toMatchObject([{ line: 9, reason: expect.stringContaining('a build may fail') }])
    await move('sub/p.mdx', 'p.mdx')
    expect(read('p.mdx')).toBe(page('./'))
  })

  test('of a file that moves follow it, also from @site', async () => {
    const page = (name) => `import A from './${name}'\nimport B from '@site/docs/${name}'\n`
    enter({ 'docusaurus.config.js': docusaurus(), 'docs/a.md': page('_b.mdx'), 'docs/_b.mdx': '' })
    expect((await move('docs/_b.mdx', 'docs/_parts/c.mdx')).unsure).toEqual([])
    expect(read('docs/a.md')).toBe(page('_parts/c.mdx'))
  })

  test('in VitePress are rewritten in a script, also after a move by hand', async () => {
    const page = (up) =>
      `<script setup>\n  import a from '${up}a.svg?raw'\n</script>\n\nimport b from './a.svg'\n`
    enter({ ...VITEPRESS, 'sub/p.md': page('./'), 'a.svg': '' })
    await move('p.md', 'sub/p.md')
    expect(read('sub/p.md')).toBe(page('../'))
  })

  test('that may mean either of two files are only listed', async () => {
    enter({ 'p.mdx': "import A from './a'", 'a.js': '', 'a.ts': '' })
    expect(await move('a.js', 'b.js')).toMatchObject({ rewritten: [], unsure: [{ link: './a' }] })
  })
})

test('the targets in _redirects are rewritten, but for one that would lead to itself', async () => {
  const rules = (name) =>
    `/old /${name}/a#top 301\n/old.html  /${name}/a.html\n/learn/b /guide/b\n/guide/a /x\n`
  enter({
    ...VITEPRESS,
    'public/_redirects': rules('guide'),
    'index.md': '[x](/old)',
    'guide/a.md': '# Top',
    'guide/b.md': '',
  })
  const { unsure } = await move('guide', 'learn')
  expect([read('public/_redirects'), read('index.md')]).toEqual([rules('learn'), '[x](/old)'])
  expect(unsure).toMatchObject([{ line: 3, link: '/guide/b', reason: expect.stringContaining('rule') }])
})

test('a tag over two lines is rewritten, and is not listed as left too', async () => {
  enter({ '_config.yml': '', 'index.md': matter('[x]({% link\nold/a.md %})'), 'old/a.md': matter('') })
  const report = await move('old', 'new')
  expect(report.unsure).toEqual([])
  expect(moveText(report)[1]).toContain('{% link old/a.md %} is now {% link new/a.md %}')
})

test.each([
  ['mkdocs.yml', "under redirect_maps:\n  'old/a.md': 'new/a.md'\n  'old/b.md': 'new/b.md'"],
  [
    'docusaurus.config.js',
    "under redirects:\n  { from: '/docs/old/a', to: '/docs/new/a' }\n  { from: '/docs/old/b'",
  ],
  ['_config.yml', 'of\n  docs/new/a.md: redirect_from: /docs/old/a.html\n  docs/new/b.md: redirect_from:'],
])('with %s, each page gets its redirect', async (settings, advice) => {
  const text = settings.endsWith('.js') ? docusaurus() : ''
  enter({ [settings]: text, 'docs/old/a.md': matter(''), 'docs/old/b.md': matter('') })
  expect((await move('docs/old', 'docs/new')).redirect).toContain(advice)
})

describe("a link with the site's own host", () => {
  const top = 'https://site.example/base'

  test.each([
    ['mkdocs.yml', `site_url: ${top}`, 'docs/', '/old/a/'],
    ['hugo.toml', `baseURL = "${top}/"`, 'content/', '/old/a/'],
    ['_config.yml', 'url: https://site.example\nbaseurl: /base', '', '/old/a.html'],
    [
      'docusaurus.config.js',
      docusaurus().replace('presets', "baseUrl: '/base/', presets"),
      'docs/',
      '/docs/old/a',
    ],
    ['.vitepress/config.js', `export default { sitemap: { hostname: '${top}/' } }`, '', '/old/a'],
    [
      'astro.config.mjs',
      "export default { site: 'https://site.example', base: 'base', integrations: [starlight()] }",
      'src/content/docs/',
      '/old/a/',
    ],
    ['conf.py', `extensions = ['myst_parser']\nhtml_baseurl = '${top}'`, '', '/old/a.html'],
    ['book.toml', '[output.html]\ncname = "site.example"\nsite-url = "/base/"', 'src/', '/old/a.html'],
  ])('is listed, by %s', async (settings, text, folder, address) => {
    enter({
      ...REPOSITORY,
      [settings]: text,
      ...(settings === 'book.toml' && { 'src/SUMMARY.md': '- [A](old/a.md)' }),
      [`${folder}old/a.md`]: matter(''),
      'notes.txt': `${top}${address}#x https://other.example/base${address} ${top}/kept/`,
    })
    const { unsure } = await move(`${folder}old`, `${folder}new`)
    expect(unsure).toMatchObject([{ link: top + address, suggestion: top + address.replace('old', 'new') }])
  })

  test('is listed beside another link, and rewritten if the site is given', async () => {
    const readme = (name) => `[x](docs/${name}.md) [y](${top}/${name}/)`
    enter({ ...REPOSITORY, 'mkdocs.yml': `site_url: ${top}`, 'docs/a.md': '', 'README.md': readme('a') })
    expect((await move('docs/a.md', 'docs/b.md', { dryRun: true })).unsure).toMatchObject([
      { link: `${top}/a/` },
    ])
    expect((await move('docs/a.md', 'docs/b.md', { site: top })).unsure).toEqual([])
    expect(read('README.md')).toBe(readme('b'))
  })
})

test('an address that stays is not taken for the path of the folder that moved', async () => {
  enterRepository({
    'docusaurus.config.js': docusaurus(),
    'docs/a.md': '',
    'x.txt': '/docs/a, from `docs/a.md`',
  })
  renameSync('docs', 'manual')
  writeFiles('.', { 'docusaurus.config.js': docusaurus("docs: { path: 'manual' }") })
  expect((await move('docs', 'manual')).unsure).toMatchObject([
    { link: 'docs/a.md', reason: 'It is no link, but it names a file or a folder' },
  ])
})

test.each([
  ['guide', 'learn', '/guide/ /guide/a.html', '/learn/ /learn/a.html'],
  ['guide/a.md', 'guide/b/index.md', '/guide/a.html /guide/a', '/guide/b/ /guide/b'],
])('from %s to %s, an address keeps an ending that still works', async (old, now, written, suggested) => {
  enter({ ...VITEPRESS, 'guide/index.md': '', 'guide/a.md': '', 'theme.js': written })
  expect((await move(old, now)).unsure.map(({ suggestion }) => suggestion)).toEqual(suggested.split(' '))
})
