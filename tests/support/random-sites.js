// Random sites of each flavor. A site is a model, and its files are written from it, so that the files that a move
// must leave are known without asking hpurl: they are those of the model with the move made.
import { posix } from 'node:path'
import fc from 'fast-check'

const stem = (path) => path.replace(/\.md$/, '')
/** `a/b/` for both `a/b.md` and `a/b/index.md`. */
const route = (path) => `${stem(path)}/`.replace(/(?<=^|\/)_?index\/$/, '')
const folderOf = (path) => posix.dirname(`/${path}`)

function relative(folder, path, { hasDot }) {
  const way = posix.join(posix.relative(folder, folderOf(path)), posix.basename(path))
  return hasDot && !way.startsWith('../') ? `./${way}` : way
}

const byFile = (from, to, site) => relative(folderOf(from), to, site)
const byStem = (from, to, site) => stem(byFile(from, to, site))
const byHtml = (from, to, site) => `${byStem(from, to, site)}.html`
function byRoute(from, to, { hasDot }) {
  const way = posix.relative(`/${route(from)}`, `/${route(to)}`) || '.'
  return `${hasDot && way[0] !== '.' ? './' : ''}${way}/`
}
const rooted =
  (start, form = (path) => path) =>
  (_, to) =>
    start + form(to)
const html = (path) => `${stem(path)}.html`

const escaped = (href, { escapesLetters }) => (escapesLetters ? encodeURI(href) : href.replaceAll(' ', '%20'))
const inline = (href, site) => `[x](${escaped(href, site)})`
const MARKDOWN = [
  inline,
  (href) => `[x](<${href}> "a title")`,
  (href, site, label) => `[x][${label}]\n\n[${label}]: ${escaped(href, site)}`,
]
const anchor = (href, site) => `A <a href="${escaped(href, site)}">x</a>`

/** Each way to name a page, in each syntax. */
const written = (syntaxes, ...spellings) =>
  spellings.flatMap((spell) => syntaxes.map((write) => ({ spell, write })))
const list = (items) => JSON.stringify(items, null, 1)

const slugged = (text) => text.toLowerCase().replaceAll(' ', '-')
const starlightEntry = (path) => (path.endsWith('index.md') ? { link: `/${route(path)}` } : stem(path))

/** `top` holds the pages, and `config` gives the other files from their paths. */
export const FLAVORS = {
  github: {
    top: 'docs',
    config: () => ({}),
    styles: written([...MARKDOWN, anchor], byFile, rooted('/docs/')),
  },
  gitlab: {
    top: 'docs',
    config: () => ({ '.gitlab-ci.yml': '' }),
    styles: written([...MARKDOWN, anchor], byFile, rooted('/docs/')),
  },
  mkdocs: {
    top: 'docs',
    config: (paths) => ({ 'mkdocs.yml': `nav:\n${paths.map((path) => `  - Page: ${path}\n`).join('')}` }),
    styles: [...written(MARKDOWN, byFile, rooted('/', route)), ...written([anchor], byRoute)],
  },
  mdbook: {
    top: 'src',
    config: (paths) => ({
      'book.toml': '[book]\n',
      'src/SUMMARY.md': paths.map((path) => `- [Page](<${path}>)\n`).join(''),
    }),
    styles: [...written(MARKDOWN, byFile, byHtml), ...written([anchor], byHtml)],
  },
  docusaurus: {
    top: 'docs',
    config: (paths) => ({
      'docusaurus.config.js':
        "export default { presets: [['classic', { docs: { sidebarPath: 'sidebars.json' } }]] }",
      'sidebars.json': list({ docs: paths.map(stem) }),
    }),
    styles: written(MARKDOWN, byFile, rooted('/'), rooted('@site/docs/'), rooted('/docs/', route)),
  },
  vitepress: {
    top: 'docs',
    config: (paths) => ({
      'docs/.vitepress/config.js': `export default { themeConfig: { sidebar: ${list(paths.map((path) => ({ link: `/${path}` })))} } }`,
    }),
    styles: [...written(MARKDOWN, byFile, byStem, rooted('/', html)), ...written([anchor], byHtml)],
  },
  starlight: {
    top: 'src/content/docs',
    // Its addresses are slugs of the names.
    folded: slugged,
    config: (paths) => ({
      'astro.config.mjs': `import starlight from '@astrojs/starlight'
        export default { integrations: [starlight({ sidebar: ${list(paths.map((path) => starlightEntry(slugged(path))))} })] }`,
    }),
    styles: written([...MARKDOWN, anchor], byRoute, rooted('/', route)),
  },
  hugo: {
    top: 'content',
    index: '_index.md',
    folded: slugged,
    config: () => ({ 'hugo.toml': 'baseURL = "https://example.com/"\n' }),
    styles: [
      ...written([inline, anchor], byRoute, rooted('/', route)),
      ...written([(href) => `[x]({{< relref "${href}" >}})`], byFile, rooted('/')).map((style) => ({
        ...style,
        namesFile: true,
      })),
    ],
  },
  jekyll: {
    top: 'docs',
    frontMatter: '---\ntitle: Page\n---\n',
    config: () => ({ 'docs/_config.yml': 'baseurl: ""\n' }),
    styles: [
      ...written(MARKDOWN, byFile, byHtml, rooted('/', html)),
      ...written([(href) => `[x]({% link ${href.replace(/(#.*)?$/, ' %}$1')})`], rooted('')),
      ...written([(href) => `[x]({{ "${href}" | relative_url }})`], rooted('/', html)),
    ],
  },
  sphinx: {
    top: 'docs',
    config: (paths) => ({
      'docs/conf.py': "extensions = ['myst_parser']\nmyst_heading_anchors = 3\n",
      'docs/contents.md': `:::{toctree}\n${paths.map(stem).join('\n')}\n:::\n`,
    }),
    styles: [
      ...written(MARKDOWN, byFile, rooted('/')),
      ...written([(href, site) => inline(`project:${href}`, site)], byFile),
      ...written([(href) => `{doc}\`x <${href.replace(/#.*/, '')}>\``], byStem, rooted('/', stem)),
    ],
  },
}

function textOf(page, site, { styles, folded, frontMatter = '' }) {
  const links = page.links.map(({ to, style, hasFragment }, at) => {
    const target = site.pages[to % site.pages.length]
    const { spell, write, namesFile } = styles[style]
    const [from, path] = [page.path, target.path].map((own) => (folded && !namesFile ? folded(own) : own))
    return write(
      spell(from, path, site) + (hasFragment ? `#${slugged(target.heading)}` : ''),
      site,
      `label${at}`,
    )
  })
  const lines = [
    `${frontMatter}# Title`,
    `## ${page.heading}`,
    `[self](#${slugged(page.heading)})`,
    ...links,
    '',
  ]
  return lines.join('\n\n').replaceAll('\n', page.lineEnd)
}

export function filesOf(site, flavor) {
  const { top, config } = flavor
  return {
    ...config(site.pages.map(({ path }) => path)),
    // Its old faults show the site's habits, whatever becomes of the other links.
    'README.md': inline(`${site.hasDot ? './' : ''}ôté.md`, site).repeat(40),
    ...Object.fromEntries(site.pages.map((page) => [`${top}/${page.path}`, textOf(page, site, flavor)])),
  }
}

const folder = fc
  .array(fc.constantFrom('guide', 'api', 'Old notes', 'é'), { maxLength: 3 })
  .map((names) => names.map((name) => `${name}/`).join(''))
const NAMES = ['a.md', 'b.md', 'Set up.md', 'ü.md']

/** A page and a folder with one name would have one address. */
const hasClash = ({ pages }) =>
  new Set(pages.map(({ path }) => route(path).toLowerCase())).size < pages.length

export function sites({ styles, index = 'index.md' }) {
  const link = fc.record({ to: fc.nat(9), style: fc.nat(styles.length - 1), hasFragment: fc.boolean() })
  const page = fc.record({
    path: fc.tuple(folder, fc.constantFrom(...NAMES, index)).map((parts) => parts.join('')),
    heading: fc.constantFrom('Use', 'First steps'),
    links: fc.array(link, { minLength: 1, maxLength: 6 }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  })
  return fc
    .record({
      hasDot: fc.boolean(),
      escapesLetters: fc.boolean(),
      pages: fc.array(page, { minLength: 2, maxLength: 6 }),
    })
    .filter((site) => !hasClash(site))
}

export const moves = fc.record({
  what: fc.constantFrom('file', 'folder', 'heading'),
  page: fc.nat(9),
  depth: fc.nat(2),
  folder,
  name: fc.constantFrom(...NAMES, 'new.md', 'A.md'),
  isByHand: fc.boolean(),
})

/** The operands of a move, below the top, and the site after it. Nothing if the site does not allow the move. */
export function moved(site, { what, page, depth, folder, name }) {
  const own = site.pages[page % site.pages.length]
  if (what === 'heading') {
    const pages = site.pages.map((other) => (other === own ? { ...own, heading: 'New words' } : other))
    return { from: `${own.path}#${own.heading}`, to: `${own.path}#New words`, after: { ...site, pages } }
  }
  const names = own.path.split('/')
  const from = what === 'file' ? own.path : names.slice(0, Math.min(depth + 1, names.length - 1)).join('/')
  const to = folder + (what === 'folder' ? 'Moved here' : /index/.test(own.path) ? names.at(-1) : name)
  const pages = site.pages.map((other) =>
    `${other.path}/`.startsWith(`${from}/`) ? { ...other, path: to + other.path.slice(from.length) } : other,
  )
  const isRefused = from === '' || to.startsWith(`${from}/`) || site.pages.some(({ path }) => path === to)
  return isRefused || hasClash({ pages }) ? undefined : { from, to, after: { ...site, pages } }
}
