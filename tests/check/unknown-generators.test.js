// Each case is a custom of a real site whose generator is not known.
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { anchorsTo, enter, linksTo, REPOSITORY } from '../support/sites.js'

const NEXT = { 'next.config.js': '' }
const ELEVENTY = { 'eleventy.config.js': '' }
const pagesIn = (folder, names, text = '## Diet') =>
  Object.fromEntries([...names].map((name) => [`${folder}/${name}.md`, text]))
const under = (prefix, names) => [...names].map((name) => prefix + name)

/** Each row has the files, the page that links, and its links: sound ones, dead ones and those that nobody can judge. */
const CASES = {
  'a route holds although most addresses under it are built elsewhere': [
    { ...NEXT, ...pagesIn('docs', 'abcdefgh') },
    'docs/z.md',
    [under('/docs/', 'abcdefgh'), ['/docs/gone'], under('/docs/server/latest/', 'ijklmnopqrs')],
  ],
  'a folder whose addresses follow another rule is not judged': [
    { ...NEXT, ...pagesIn('content/docs', 'abcdefgh'), ...pagesIn('content/blog', 'x') },
    'content/docs/z.md',
    [[...under('/docs/', 'abcdefgh'), '/blog/x'], ['/docs/gone'], under('/blog/post-', '12345')],
  ],
  'a date before a name is dropped, or becomes folders': [
    { ...ELEVENTY, ...pagesIn('src/blog', ['2024-01-02-owls', '2024-03-04-hawks', '2024-05-06-kites']) },
    'src/blog/z.md',
    [
      ['/blog/owls/', '/blog/kites/', '/blog/hawks/#diet', '/blog/2024/01/02/owls/'],
      ['/blog/gone/'],
      ['/blog/feed.xml'],
    ],
  ],
  'a link without a language may stay in that of its page': [
    { ...NEXT, ...pagesIn('content/en/docs', 'ab'), ...pagesIn('content/fr/docs', 'ab', '## Régime') },
    'content/fr/docs/z.md',
    [['/docs/a#régime', '/docs/b', '/en/docs/a#diet'], ['/docs/b#gone', '/fr/docs/b#diet'], ['/docs/b#diet']],
  ],
  'a route with a parameter that serves no source makes pages of its own': [
    {
      ...NEXT,
      ...pagesIn('content/docs', 'ab'),
      ...pagesIn('content/errors', 'x'),
      'pages/errors/[code].tsx': '',
      'pages/docs/[name].tsx': '',
    },
    'content/docs/z.md',
    [['/docs/a', '/docs/b', '/errors/x'], ['/docs/gone'], ['/errors/149']],
  ],
  'so does one beside a route for every address': [
    {
      ...NEXT,
      ...pagesIn('content/errors', 'xy'),
      'pages/errors/[code].tsx': '',
      'pages/[[...path]].js': '',
    },
    'content/z.md',
    [['/errors/x', '/errors/y'], [], ['/errors/149']],
  ],
  'a listing, a reference and a heading with its own id add no id': [
    {
      ...NEXT,
      'a.mdx': '# A\n\n<include cwd>lib/a.ts</include>\n\n{{< ref "b" >}}\n\n## {{ name }} {/*diet*/}',
      'b.mdx': '<include>./a.mdx</include>',
    },
    'z.mdx',
    [['b.mdx#diet'], ['a.mdx#gone', 'b.mdx#gone'], ['$BRANCH_URL']],
  ],
  'a title, an icon, an example and a part under an alias leave the ids known': [
    {
      ...NEXT,
      'a.mdx': `---\ntitle: <Owl>\n---\nimport { Bird } from 'lucide-react'\nimport Part from '@parts/p.mdx'

export const Note = () => <p />

# A\n\n<Bird /> <Note /> <Part />\n\n{% set example %}\n---\n{% endset %}`,
      'src/content/parts/p.mdx': '## Part',
    },
    'z.mdx',
    [['a.mdx#part'], ['a.mdx#gone'], []],
  ],
  'numbers sort the files, and a version in the prefix stays': [
    { ...NEXT, ...pagesIn('docs/1.birds', ['0.gulls', '1.owls', '2.hawks', '3.kites', '$swift']) },
    'docs/z.md',
    [
      under('/docs/4.x/birds/', ['gulls', 'owls', 'hawks', 'kites']),
      ['/docs/4.x/birds/gone'],
      ['/docs/4.x/birds/dollarswift'],
    ],
  ],
  "Zola's links start at the folder of content": [
    { ...ELEVENTY, ...pagesIn('content/birds', 'a') },
    'content/more/content/z.md',
    [['@/birds/a.md#diet'], ['@/birds/gone.md'], []],
  ],
  'a page may be named after a file': [
    { ...ELEVENTY, ...pagesIn('docs', ['root.tsx']) },
    'docs/z.md',
    [['./root.tsx#diet'], ['./root.tsx#gone', './gone.tsx'], []],
  ],
  'a prefix leads to the language that it names': [
    { ...NEXT, ...pagesIn('content/de', 'ab', '## Kost'), ...pagesIn('content/en', 'ab') },
    'content/z.mdx',
    [['/en/a#diet', '/en/b'], ['/en/b#kost'], []],
  ],
  'a script may write pages among the sources, and a layout the home page': [
    {
      ...REPOSITORY,
      ...NEXT,
      '.gitignore': 'content/plugins/_*.mdx',
      ...pagesIn('content', ['index', ...'abde', 'plugins/c']),
    },
    'content/z.md',
    [[...under('/', 'abde'), '/plugins/c'], ['/gone'], ['/plugins/fetched/', '/#sponsors', '/a#root']],
  ],
  'rustdoc resolves the path of an item, and vendored code is left out': [
    { 'Cargo.toml': '', 'vendor/a/README.md': linksTo(['lost.md']) },
    'src/z.md',
    [[], ['gone.md'], ['tower_http::cors', 'crate#state', '`Router`']],
  ],
  'pages are linked by their bare names': [
    pagesIn('docs/10-birds', ['10-owls', '20-hawks', '30-kites'], '## Diet\n\n### Mice'),
    'docs/20-more/z.md',
    [['owls', 'hawks#diet', 'kites'], ['gone', 'owls#gone'], ['owls#Diet-Mice']],
  ],
  'a folder of links to built pages is published somewhere else': [
    REPOSITORY,
    'redirects/z.md',
    [[], ['gone.png'], ['a.html', 'b.html', '../std/c.html']],
  ],
  'links to folders of a repository show no generator': [
    { ...REPOSITORY, 'a/README.md': '', 'b/README.md': '' },
    'c/z.md',
    [['/a', '/b'], ['/gone', 'lost'], []],
  ],
  "Docsify's links start at its shell, which may give other names": [
    {
      'docs/_sidebar.md': '',
      'docs/index.html': "<script>alias = { '.*?/news': 'x' }</script>",
      'docs/fr/a.md': '',
    },
    'docs/fr/z.md',
    [['fr/a.md'], ['fr/gone.md'], ['news.md']],
  ],
  'an included file is read for its ids': [
    {
      ...ELEVENTY,
      '_includes/note.njk': '<p id="note">',
      'part.md': '## Part',
      'a.md': '# A\n\n{% include "note.njk" %}\n\n<include>./part.md</include>',
      'b.md': '# B\n\n{% include "lost.njk" %}',
      'c.md': '---\nref: part.md\nfurther_reading: []\n---\n# C',
      'stub.md': 'Written by a script',
    },
    'z.md',
    [
      ['a.md#note', 'a.md#part', 'c.md#part'],
      ['a.md#gone', 'c.md#gone'],
      ['b.md#any', 'c.md#further-reading', 'stub.md#any'],
    ],
  ],
  'a component that wraps text makes ids only from that text': [
    {
      ...NEXT,
      'Table.tsx': '<tr id={name} />',
      'a.mdx': '# A\n\n<InlineToc />\n\n<Table>\n\n| `port` | 80 |\n\n</Table>',
    },
    'z.mdx',
    [[], ['a.mdx#gone'], ['a.mdx#port']],
  ],
}

async function verdicts() {
  const { problems, uncheckedLinks } = await check()
  return [problems, uncheckedLinks].map((links) => links.map(({ link }) => link))
}

test.each(Object.entries(CASES))('%s', async (_, [files, page, [sound, dead, unknown]]) => {
  enter({ ...files, [page]: linksTo([...sound, ...dead, ...unknown]) })
  expect(await verdicts()).toEqual([dead, unknown])
})

test('a link that a template takes as a value is not judged', async () => {
  enter({ ...ELEVENTY, 'a.md': '{% set code %}\n[x](example.md)\n{% endset %}\n\n[x](gone.md)' })
  expect(await verdicts()).toEqual([['gone.md'], ['example.md']])
})

test("a bundler's page is left to it, a package is outside, and what it built is checked", async () => {
  enter({
    ...REPOSITORY,
    'package.json': '{ "dependencies": { "tailwindcss": "4" } }',
    'app/vite.config.js': '',
    'app/index.html': anchorsTo(['/logo.svg']),
    'app/a.css': '@import "tailwindcss";',
    'kit/app.html': anchorsTo(['%sveltekit.assets%/a.png']),
    'dist/index.html': anchorsTo(['/gone.svg']),
  })
  expect(await verdicts()).toEqual([['/gone.svg'], ['/logo.svg', '%sveltekit.assets%/a.png']])
})

test("an app's page and styles reach the files that it copies", async () => {
  enter({
    ...REPOSITORY,
    'app/package.json': '{}',
    'app/public/logo.svg': '',
    'app/src/index.html': `<!doctype html>${anchorsTo(['logo.svg', 'gone.svg'])}`,
    'app/webpack.config.js': "export default { output: { filename: 'bundle.js' } }",
    'app/demo/index.html': anchorsTo(['bundle.js']),
    'app/styles/a.css': 'a { background: url(/logo.svg) }',
    'app/dist/index.html': anchorsTo(['/logo.svg']),
  })
  expect(await verdicts()).toEqual([['/logo.svg', 'gone.svg'], ['bundle.js']])
})

test("a diagram's links may lead into the page that it is set in", async () => {
  enter({ ...REPOSITORY, 'a.svg': '<svg><a xlink:href="#diet"/><use href="#gone" mask="url(#m)"/></svg>' })
  expect(await verdicts()).toEqual([['#gone'], ['#diet', '#m']])
})
