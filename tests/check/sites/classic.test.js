// Hugo, Jekyll, mdBook, MkDocs and Sphinx, as repositories really set them up.
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { enter, faultsOf, linksTo, REPOSITORY } from '../../support/sites.js'

const FRONT_MATTER = '---\ntitle: x\n---\n'
const OWL = `${FRONT_MATTER}\n## Barn & owl\n`
const MYST = 'extensions = ["myst_parser"]'
const SNIPPETS = 'markdown_extensions: [pymdownx.snippets]'

const mkdocs = [
  {
    name: 'a passage may stand in a text that the page takes in',
    files: { 'mkdocs.yml': '', 'docs/b.md': `${OWL}\n\`\`\`\n{!b.yaml!}\n\`\`\`\n`, 'docs/c.md': OWL },
    from: 'docs/a.md',
    sound: ['b.md#:~:text=owl'],
    dead: ['c.md#:~:text=talon'],
    unknown: ['b.md#:~:text=talon'],
  },
  {
    name: 'a configuration that is inherited and not here may turn on anything',
    files: { 'mkdocs.yml': 'INHERIT: made.yml', 'docs/b.md': `${OWL}\n## B {: #own }` },
    from: 'docs/a.md',
    sound: ['b.md#own'],
    dead: ['b.md#gone', 'gone.md'],
    unknown: ['b.md#barn--owl'],
  },
  {
    name: 'without site_url, a site may lie under any folder',
    files: { 'mkdocs.yml': 'site_name: x', 'docs/b.md': OWL },
    from: 'docs/a.md',
    dead: ['/docs/gone/', '/gone/'],
    unknown: ['/docs/b/'],
  },
  {
    name: 'a script writes a page that a hook names, or that has a placeholder',
    files: {
      'mkdocs.yml': 'hooks: [hook.py]',
      'hook.py': 'if page == "b.md": write("talon")',
      'docs/b.md': OWL,
      'docs/c.md': `${OWL}\nGENERATED_CONTENT\n`,
      'docs/d.md': OWL,
    },
    from: 'docs/a.md',
    dead: ['d.md#talon'],
    unknown: ['b.md#talon', 'c.md#talon'],
  },
  {
    name: "Zensical's tables name the extensions",
    files: {
      'zensical.toml': '[project.markdown_extensions.pymdownx.emoji]',
      'docs/b.md': '## Owl :smile: barn',
    },
    from: 'docs/a.md',
    sound: ['b.md#owl-barn'],
    dead: ['b.md#owl-smile-barn'],
  },
  ...Object.entries({
    'properdocs.yml': 'site_name: x',
    'zensical.toml': '[project]\ndocs_dir = "docs"',
    'docs/mkdocs.yml': 'docs_dir: .',
  }).map(([name, config]) => ({
    name: `${name} configures MkDocs`,
    files: { [name]: config, 'docs/b.md': OWL },
    from: 'docs/a.md',
    sound: ['b.md#barn-owl', 'b.md/#barn-owl'],
    dead: ['b.md#barn--owl'],
  })),
  {
    name: 'a project takes its pages from a folder far from it',
    files: { 'hack/site/mkdocs.yml': 'docs_dir: ../../docs', 'hack/site/README.md': '', 'docs/b.md': OWL },
    from: 'docs/a.md',
    sound: ['b.md#barn-owl'],
    dead: ['b.md#barn--owl'],
  },
  {
    name: 'a file that a snippet takes in may link as its page does, or as on the host',
    files: { 'mkdocs.yml': SNIPPETS, 'docs/news.md': '## News\n\n--8<-- "NEWS.md"', 'docs/b.md': OWL },
    from: 'NEWS.md',
    sound: ['b.md#barn-owl', 'docs/b.md', '#news'],
    dead: ['gone.md', '#gone'],
  },
  {
    name: "a README that index.md shadows is the host's",
    files: { 'mkdocs.yml': 'site_name: x', 'docs/index.md': '', LICENSE: '' },
    from: 'docs/README.md',
    sound: ['../LICENSE'],
  },
  {
    name: 'a plugin of MkDocs writes only the pages that it speaks of, or where no other lies',
    files: {
      'mkdocs.yml': 'plugins: [coverage: { page_path: covered }, gen-files: { scripts: [make.py] }]',
      'make.py': 'open("made.md")',
    },
    from: 'docs/a.md',
    dead: ['gone.md'],
    unknown: ['covered.md', 'made.md', 'api/b.md'],
  },
  {
    name: 'a hook that reads links may lead them into the repository',
    files: {
      'mkdocs.yml': 'hooks: [hook.py]',
      'hook.py': 'def on_page_markdown(text): return text.replace("](../", "](https://example.com/")',
      'src/b.py': '',
    },
    from: 'docs/a.md',
    dead: ['gone.md'],
    unknown: ['../src/b.py'],
  },
  {
    name: 'a part of a monorepo has the extensions of the whole, and may link to its other parts',
    files: {
      'mkdocs.yml': 'plugins: [monorepo]\nmarkdown_extensions: [attr_list]',
      'part/mkdocs.yml': 'site_name: part',
      'part/docs/b.md': '## B {#own}',
    },
    from: 'part/docs/a.md',
    sound: ['b.md#own'],
    dead: ['gone.md'],
    unknown: ['../other/b.md'],
  },
  {
    name: 'a site whose name is an address is a part of another',
    files: { 'mkdocs.yml': 'site_name: docs/latest' },
    from: 'docs/a.md',
    dead: ['gone.md'],
    unknown: ['../../spec.md'],
  },
  {
    name: "a tab's id joins a heading and its label",
    files: {
      'mkdocs.yml': 'markdown_extensions: [{ pymdownx.tabbed: { slugify: own } }]',
      'docs/b.md': '## Owl\n\nTwo views.\n\n=== "Talon"\n\n    Sharp.',
    },
    from: 'docs/a.md',
    dead: ['b.md#owl-views'],
    unknown: ['b.md#owl-talon'],
  },
  {
    name: "a macro makes ids of the repository's words",
    files: { 'mkdocs.yml': 'plugins: [macros]', 'main.py': 'talon', 'docs/b.md': '{{ table() }}' },
    from: 'docs/a.md',
    dead: ['b.md#beak'],
    unknown: ['b.md#talon'],
  },
]

const hugo = [
  {
    name: 'whether a ref from the top finds a lone name in a folder depends on the version',
    files: { 'hugo.toml': '', 'content/owls/b.md': OWL },
    from: 'content/a.md',
    dead: ['{{< ref "/gone" >}}'],
    unknown: ['{{< ref "/b" >}}'],
  },
  {
    name: 'a redirect may lead to a page that a build step writes',
    files: {
      'hugo.toml': '',
      'static/_redirects': '/old /owls/made\n/older /owls/gone\n/owls/made /gone',
      'content/owls/b.md': OWL,
      'content/owls/.gitignore': 'made.md',
    },
    from: 'content/a.md',
    dead: ['/older'],
    unknown: ['/old', '/owls/made'],
  },
  {
    name: 'a layout of Hugo may have a base, rewrite links or read a list of redirects',
    files: {
      'hugo.toml': 'baseURL = "https://example.com/"',
      'layouts/single.html': '<base href="/">{{ .Content | replaceRE "\\\\.md" "" }}',
      'data/redirects.yaml': '- from: /old/',
      'content/b.md': '---\ntitle: "Two\nlines"\nurl: /moved/\n---',
    },
    from: 'content/a.md',
    sound: ['/moved/'],
    dead: ['gone/', '/project/moved/', '/b.md/'],
    unknown: ['moved/', 'b.md', '/old'],
  },
  {
    name: 'a configuration of Hugo that cannot be read may move any page',
    files: { 'hugo.toml': '[[[' },
    from: 'content/a.md',
    unknown: ['/gone/'],
  },
  {
    name: "a section's layout makes ids of its data",
    files: {
      'hugo.toml': '',
      'layouts/birds/single.html':
        '{{ .Content }}{{ range site.Data.owls }}<p id="owl-{{ .name }}">{{ end }}',
      'data/owls.yaml': '- name: barn',
      'content/birds/b.md': OWL,
      'content/c.md': OWL,
    },
    from: 'content/a.md',
    dead: ['/c/#owl-barn', '/birds/b/#barn'],
    unknown: ['/birds/b/#owl-barn'],
  },
  {
    name: 'a mount makes a page of a single file',
    files: {
      'hugo.yaml':
        'module: { mounts: [{ source: content, target: content }, { source: NEWS.md, target: content/b.md }] }',
      'NEWS.md': OWL,
    },
    from: 'content/a.md',
    sound: ['/b/#barn--owl'],
    dead: ['/b/#gone', '/barn/'],
  },
  {
    name: "a theme that is not here has its own folders and icons, but not the site's pictures",
    files: { 'hugo.toml': 'theme = "docsy"', 'static/b.png': '' },
    from: 'content/a.md',
    dead: ['/gone.png'],
    unknown: ['/favicon.png', '/css/main.css'],
  },
  {
    name: 'front matter of Hugo may follow an empty line or be JSON, and a name may give the date and the slug',
    files: {
      'hugo.toml': 'frontmatter.date = [":filename", ":default"]\npermalinks.posts = "/:month/:day/:slug/"',
      'content/b.md': '\n+++\naliases = ["/old"]\n+++',
      'content/c.md': '{\n  "url": "/moved/"\n}\n',
      'content/posts/2024-01-02-owls.md': FRONT_MATTER,
      'content/posts/late.md': '---\ntitle: Late\ndate: 2024-01-02T23:00:00-05:00\n---',
    },
    from: 'content/a.md',
    sound: ['/old/', '/moved/', '/01/02/owls/', '/01/02/late/'],
    dead: ['/c/', '/01/03/late/'],
  },
  {
    name: "a layout of Hugo writes the host's redirects",
    files: {
      'hugo.toml': '',
      'content/b.md': OWL,
      'layouts/index.rss.xml': '',
      'layouts/index.txt': '',
      'layouts/index.redirects':
        '/old /b/\n/lost /gone/\n/latest/* /{{ $v }}/:splat\n{{ range slice "faq" }}\n/docs/{{ . }} /{{ . }}\n{{ end }}',
    },
    from: 'content/a.md',
    sound: ['/old#barn--owl'],
    dead: ['/lost', '/docs/gone'],
    unknown: ['/latest/b/', '/docs/faq'],
  },
  {
    name: 'Netlify answers an address of Hugo in any case',
    files: { 'hugo.toml': '', 'netlify.toml': '', 'content/b.md': OWL },
    from: 'content/a.md',
    sound: ['/B/#barn--owl'],
    dead: ['/B/#gone'],
  },
  {
    name: 'a folder with capitals that git ignores has an address without',
    files: { 'hugo.toml': '', '.gitignore': 'content/CLI\n' },
    from: 'content/a.md',
    dead: ['/client/'],
    unknown: ['/cli/', '/cli/run/'],
  },
  {
    name: 'a mount takes only the files that its patterns name, for each of its languages',
    files: {
      'site/hugo.yaml': `languages: { en: {}, fr: {} }
module:
  mounts:
    - { source: .., target: content, files: ['docs/**', '! docs/c.md'], sites: { matrix: { languages: [en, fr] } } }`,
      'docs/b.md': OWL,
      'docs/c.md': OWL,
      'README.md': '[x](site/hugo.yaml)',
    },
    from: 'docs/a.md',
    sound: ['/docs/b/', '/fr/docs/b/'],
    dead: ['/docs/c/'],
  },
  {
    name: 'a key that ends in base_url does not make a site one of Zola',
    files: { 'config.toml': '[params]\ngithub_base_url = ""', 'content/b.md': '---\naliases: [/old]\n---' },
    from: 'content/a.md',
    sound: ['/old/'],
  },
  {
    name: 'a shortcode that shows code or a picture adds no id, and one that shows Markdown adds its own',
    files: {
      'hugo.toml': 'theme = "docsy"',
      'layouts/_shortcodes/why.html': '{{ readFile "parts/why.md" | markdownify }}',
      'parts/why.md': '## Talon',
      'content/b.md': '## Beak\n\n{{< readfile file="x.yaml" >}}\n\n{{< imgproc x >}}\n\n{{< why >}}',
      'content/c.md': '## Beak\n\n{{< swaggerui >}}',
    },
    from: 'content/a.md',
    sound: ['/b/#talon'],
    dead: ['/b/#beak-talon'],
    unknown: ['/c/#gone'],
  },
  {
    name: 'the theme of an example site is the repository around it',
    files: {
      'theme.toml': '',
      'layouts/_shortcodes/spot.html': '<p id="talon"><a href="{{ .Link }}">',
      'exampleSite/hugo.toml': 'theme = "owl"',
      'exampleSite/content/b.md': '## B\n\n{{< spot >}}',
    },
    from: 'exampleSite/content/a.md',
    sound: ['/b/#talon'],
    dead: ['/gone.png'],
  },
]

const jekyll = [
  {
    name: 'a gem of any name is a plugin if its group says so',
    files: { '_config.yml': '', Gemfile: "group :jekyll_plugins do\n  gem 'owl_pages'\nend" },
    from: 'a.md',
    unknown: ['/api/b.html'],
  },
  ...[
    ['nothing else builds it', {}, { sound: ['b.md'] }],
    ['Netlify does not build it', { 'netlify.toml': '' }, { dead: ['b.md'] }],
  ].map(([condition, files, verdicts]) => ({
    name: `GitHub Pages ignores the Gemfile of a site, if ${condition}`,
    files: { '_config.yml': '', Gemfile: "gem 'jekyll'", 'b.md': OWL, ...files },
    from: 'a.md',
    ...verdicts,
  })),
  {
    name: 'a draft of Jekyll links as a page does',
    files: { '_config.yml': 'feed: { path: atom.xml }', 'b.md': OWL },
    from: '_drafts/a.md',
    sound: ['/b.html', '/atom.xml'],
    dead: ['/gone.html'],
  },
  {
    name: "a path of one step leads to the front page only if it is the repository's name",
    files: { '_config.yml': 'repository: barn/owls', 'index.md': OWL, 'b.md': OWL },
    from: 'a.md',
    sound: ['/owls/', '/owls/b.html', '/b.html'],
    dead: ['/gone/', '/gone.html'],
  },
  {
    name: 'Markdown that a page of Jekyll includes is checked',
    files: { '_config.yml': '', 'b.md': `${OWL}{% include a.md %}`, '_includes/unused.md': '[x](/gone)' },
    from: '_includes/a.md',
    sound: ['/b'],
    dead: ['/gone.html'],
  },
  {
    name: 'a post that is dated late at night may have either day',
    files: { '_config.yml': '', '_posts/2024-01-02-b.md': '---\ndate: 2024-01-02 23:00:00 -0500\n---' },
    from: 'a.md',
    sound: ['/2024/01/02/b.html', '/2024/01/03/b.html'],
    dead: ['/2024/01/04/b.html'],
  },
  {
    name: 'a site with a domain of its own lies at the top, whatever its baseurl',
    files: { '_config.yml': 'source: .\nbaseurl: /owls', CNAME: 'example.com', 'b.md': OWL },
    from: 'a.md',
    sound: ['/b.html', '/owls/b.html'],
    dead: ['/gone.html'],
  },
  {
    name: "the sites of an owner's other repositories lie beside its own",
    files: { '_config.yml': 'url: https://example.github.io', 'guide/b.md': OWL },
    from: 'a.md',
    dead: ['/guide/gone', '/gone.html'],
    unknown: ['/other/'],
  },
  {
    name: "a plugin that only adds a tag makes no page, and kramdown's prefix and attributes make ids",
    files: {
      '_config.yml': 'kramdown: { auto_id_prefix: id- }',
      Gemfile: '',
      '_plugins/tag.rb': 'Liquid::Template.register_tag',
      'b.md': `${OWL}\nText\n{: id="own"}`,
    },
    from: 'a.md',
    sound: ['b.html#id-barn--owl', 'b.html#own'],
    dead: ['/api/gone.html'],
  },
]

const mdbook = [
  {
    name: 'the links of an old book start at its top',
    files: { 'book.toml': '', 'src/SUMMARY.md': '[a](part/a.md)\n[b](b.md)', 'src/b.md': OWL },
    from: 'src/part/a.md',
    sound: Array(5).fill('b.html#barn--owl'),
    dead: ['gone.html'],
  },
  {
    name: 'no build writes a page of a book that has no source, though git ignores HTML',
    files: { 'book.toml': '', '.gitignore': '*.html', 'src/SUMMARY.md': '[a](a.md)' },
    from: 'src/a.md',
    dead: ['gone.html'],
  },
  {
    name: 'a book inside another leads to its chapters, if its links show so',
    files: {
      'book.toml': '',
      'src/SUMMARY.md': '[b](b.md)',
      'src/b.md': OWL,
      'old/book.toml': '',
      'old/src/SUMMARY.md': '[a](a.md)',
    },
    from: 'old/src/a.md',
    sound: ['../b.html#barn--owl'],
    dead: ['../gone.html'],
    unknown: ['../std/b.html'],
  },
  {
    name: 'a preprocessor of mdBook may give a name a meaning',
    files: { 'book.toml': '[preprocessor.spec]', 'src/SUMMARY.md': '[a](a.md)' },
    from: 'src/a.md',
    dead: ['gone.md', 'gone.png'],
    unknown: ['items.traits'],
  },
  {
    name: 'a file that a chapter includes links from there, and has its ids',
    files: {
      'book.toml': '',
      'src/SUMMARY.md': '[b](b.md)\n[c](c.md)',
      'src/b.md': '## Talon\n\n{{#include b/a.md}}',
      'src/c.md': '',
    },
    from: 'src/b/a.md',
    sound: ['c.html', '#talon'],
    dead: ['gone.html'],
  },
]

const sphinx = [
  {
    name: 'intersphinx may know a bare word; an equation has a label, and a picture any ending',
    files: {
      'docs/conf.py': 'extensions = ["myst_parser", "sphinx.ext.intersphinx"]',
      'docs/b.md': '$$\nx\n$$ (the-sum)',
      'docs/c.md': ':::{figure-md} the-owl\n:::',
      'docs/b.png': '',
    },
    from: 'docs/a.md',
    sound: ['#the-sum', 'the-owl', 'b.*'],
    dead: ['gone-page', 'gone.*'],
    unknown: ['logging'],
  },
  {
    name: 'Sphinx makes its index',
    files: {
      'docs/conf.py': `${MYST}\nhtml_static_path = ["_static"]`,
    },
    from: 'docs/guide/a.md',
    sound: ['../genindex'],
  },
  {
    name: 'a notebook is built in place of its Markdown, if that is excluded',
    files: {
      'docs/conf.py': 'extensions = ["myst_nb"]\nexclude_patterns = ["b.md", "c.md"]',
      'docs/b.md': '',
      'docs/b.ipynb': '{"cells": []}',
      'docs/c.md': '',
    },
    from: 'docs/a.md',
    sound: ['b.md'],
    dead: ['c.md'],
  },
  {
    name: 'Sphinx has documents of other types, and labels in the templates of pages',
    files: {
      'docs/conf.py': `${MYST}\nnb_custom_formats = {".Rmd": []}`,
      'docs/b.Rmd': '',
      'docs/c.txt': '(from-template)=',
      'theme/theme.conf': '',
      'theme/page.html': '<a href="{{ link }}">',
    },
    from: 'docs/a.md',
    sound: ['b'],
    dead: ['c-d'],
    unknown: ['from-template'],
  },
  {
    name: 'a term and, with autosectionlabel, a title are labels; a name with a hyphen is no object',
    files: {
      'docs/conf.py': 'extensions = ["myst_parser", "sphinx.ext.autosectionlabel", "sphinx.ext.autodoc"]',
      'docs/b.md': '# Talon\n\n```{glossary}\nbeak\n  A mouth.\n```',
    },
    from: 'docs/a.md',
    sound: ['#talon', '#beak'],
    dead: ['owl.barn-door'],
    unknown: ['owl.barn'],
  },
  {
    name: 'Jupyter Book is Sphinx',
    files: { 'book/_toc.yml': '', 'book/_config.yml': 'title: x', 'book/b.md': '(talon)=\n# B' },
    from: 'book/a.md',
    sound: ['talon', 'b'],
    dead: ['gone.md'],
  },
  {
    name: 'with myst_all_links_external, a link names an address',
    files: { 'docs/conf.py': `${MYST}\nmyst_all_links_external = True`, 'docs/b.md': '' },
    from: 'docs/a.md',
    sound: ['b.html'],
    dead: ['b.md'],
  },
]

test.for([...mkdocs, ...hugo, ...jekyll, ...mdbook, ...sphinx])(
  '$name',
  async ({ files, from, sound = [], dead = [], unknown = [] }) => {
    const page = `${FRONT_MATTER}\n## A\n\n${linksTo([...sound, ...dead, ...unknown])}`
    enter({ ...REPOSITORY, ...files, [from]: page })
    const { problems, uncheckedLinks } = await check()
    expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([dead, unknown])
  },
)

test('a number in YAML keeps its spelling', async () => {
  const files = { 'mkdocs.yml': 'docs_dir: 1.10', '1.10/a.md': '## A & b\n\n[x](#a-b) [x](#a--b)' }
  expect(await faultsOf(files)).toEqual(['MISSING_TARGET #a--b'])
})

test("Hexo's _config.yml is not Jekyll's", async () => {
  enter({ '_config.yml': 'source_dir: src', 'src/a.md': OWL })
  expect((await check()).flavors).not.toContain('jekyll')
})

test("a style sheet of Sphinx may import the theme's", async () => {
  const files = {
    'conf.py': `${MYST}\nhtml_static_path = ["_static"]`,
    'index.md': '',
    '_static/own.css': '@import "theme.css"; a { background: url(gone.png) }',
  }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE gone.png'])
})

test('what a shortcode of Hugo shows as code has no links', async () => {
  const files = {
    'hugo.toml': '',
    'layouts/_shortcodes/output.html': '<pre>{{ .Inner }}</pre>',
    'content/a.md': '{{< output >}}\nrun[T](shown)\n{{< /output >}}\n\n[x](gone)',
  }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE gone'])
})

test('the mounted layouts of a package may look for a picture from the top of a Hugo site', async () => {
  const files = {
    'hugo.toml': '[[module.mounts]]\nsource = "node_modules/pictures/layouts"\ntarget = "layouts"',
    'static/a.svg': '<svg/>',
    'content/owls/a.md': `${FRONT_MATTER}\n![](a.svg) [x](/owls/gone/)`,
  }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE /owls/gone/'])
})

test('a line that starts with % is a comment to MyST', async () => {
  const files = { 'conf.py': MYST, 'a.md': '% Taken from [x](old.md)\n\n5% of [x](gone.md)' }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE gone.md'])
})

test("Hugo's GetPage overlooks a slash after a source", async () => {
  const files = {
    'hugo.toml': '',
    'layouts/_markup/render-link.html': '{{ .Page.GetPage .Destination }}',
    'content/d/b.md': OWL,
    'content/d/a.md': linksTo(['../d/b.md/#barn--owl', '../d/b.md/#gone']),
  }
  expect(await faultsOf(files)).toEqual(['MISSING_TARGET ../d/b.md/#gone'])
})
