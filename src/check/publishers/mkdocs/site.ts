import { posix } from 'node:path'
import ignore from 'ignore'
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { extensionOf, pathBetween, withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { footnoteAsGithubs } from '../headings.js'
import { underOtherBase } from '../other-bases.js'
import type { Asked } from '../publisher.js'
import { textAt } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import {
  filesIn,
  isInside,
  isMarkdown,
  isMarkdownLink,
  publishedAt,
  resolveAddress,
  splitPath,
} from '../site/addresses.js'
import { Parts } from '../site/parts.js'
import { mayAddPages } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import { BY_A_PLUGIN, filesOnly, Sitemap } from '../site/sitemap.js'
import { included } from '../site/templates.js'
import { alsoFromTakers } from '../takers.js'
import { namedIn, readConfig, slugifyOf, withDefault } from './config.js'
import { additionsBy } from './ids.js'
import { includesBy } from './includes.js'
import type { MkdocsOptions } from './reading.js'

/** They add no page that a link would name, or what they do is followed here. */
const KNOWN_PLUGIN =
  /^(autolinks|autorefs|awesome-.*|blog|exclude|ezlinks|gen-files|git-.*|glightbox|htmlproofer|i18n|include-markdown|info|literate-nav|llmstxt|macros|markdown-exec|markdownextradata|mermaid2|meta|mike|minify.*|mkdocs-jupyter|mkdocstrings|offline|open-in-new-tab|optimize|privacy|redirects|roamlinks|rss|same-dir|search|section-index|social|table-reader|tags|typeset)$/
/** A hook that is given a page's text, and looks for links in it. */
const REWRITES_LINKS = /def on_(page_markdown|page_content|post_page)\b[\s\S]*(\]\\?\(|href)/
const OF_OTHER_PROJECT: Lookup = {
  status: 'unchecked',
  reason: 'The link leaves the project, which is a part of another',
}

/** Whether a hook is called only with the text of pages, and writes no file. */
const onlyEditsPages = (code = ''): boolean =>
  /def on_(page_|post_page)/.test(code) &&
  !/\bon_(?!page_|post_page)\w+|import \*|\b(open|write\w*|copy\w*)\(/.test(code)

const isShadowed = (file: Entry): boolean =>
  file.name === 'README.md' && file.parent?.at('index.md') !== undefined

export async function open(project: Project): Promise<Site | undefined> {
  const { config, parent, isPart } = await readConfig(project)
  const docsPath = withDefault(config.get('docs_dir')).text ?? 'docs'
  const docs = project.pagesAt(docsPath)
  if (!docs) return undefined
  const hasFolders =
    project.needed(withDefault(config.get('use_directory_urls')), 'use_directory_urls').flag ?? true
  const [plugins, extensions] = [namedIn(config.get('plugins')), namedIn(config.get('markdown_extensions'))]
  const plugin = (wanted: RegExp) => plugins.find(({ name }) => wanted.test(name))?.options
  const hookPaths = [...config.get('hooks').texts, ...(plugin(/^gen-files$/)?.get('scripts').texts ?? [])]
  const hooks = hookPaths.map((path) => ({
    name: splitPath(path).name,
    options: Setting.absent,
    code: textAt(project.folder, path),
  }))
  const hookCode = hooks.map(({ code }) => code).join('\n')
  const others = plugins.filter(({ name }) => !KNOWN_PLUGIN.test(name))
  const unknown = [...others, ...hooks]
  const pageMakers = [...others, ...hooks.filter(({ code }) => !onlyEditsPages(code))]
  const pluginPages = mayAddPages(project, pageMakers)
  const theme = config.get('theme', 'custom_dir').texts.map((path) => project.folder.at(path))[0]
  const patterns = [
    '.*',
    '/templates/',
    ...['exclude_docs', 'draft_docs'].map((key) => config.get(key).text ?? ''),
  ]
  const excluded = ignore({ ignorecase: false }).add(patterns.join('\n'))
  const isBuilt = (file: Entry) => isInside(file, docs) && !excluded.ignores(file.pathFrom(docs))
  const validation = config.get('validation')
  const isRootDocs = [validation, validation.get('links')].some(
    (it) => it.get('absolute_links').text === 'relative_to_docs',
  )
  const languages = [plugin(/^i18n$/)?.get('languages') ?? Setting.absent].flatMap((list) => [
    ...list.entries.map(([code]) => code),
    ...list.items.flatMap((language) => language.get('locale').texts),
  ])
  /** A translation's missing files are often filled in by a script, from the project that it inherits from. */
  const original =
    parent && posix.dirname(parent) !== '.'
      ? project.folder.at(`${posix.dirname(parent)}/${docsPath}`)
      : undefined
  const files = once(() => filesIn(docs))

  function addressOf(path: string): string {
    const { folder, name } = splitPath(withoutExtension(path))
    if (name === 'index' || name === 'README') return `/${folder}`
    return hasFolders ? `/${folder}${name}/` : `/${folder}${name}.html`
  }

  const sitemap = once(() => {
    const map = new Sitemap(project.folder, { base: project.base(withDefault(config.get('site_url'))) })
    for (const file of files()) {
      if (!isMarkdown(file) && !(plugin(/jupyter/) && /\.(ipynb|py)$/.test(file.name))) continue
      const path = file.pathFrom(docs)
      if (!isBuilt(file)) map.unbuilt(addressOf(path), file, 'the configuration excludes it')
      else if (isShadowed(file)) map.unbuilt(addressOf(path), file, 'index.md takes its place')
      else map.page(addressOf(path), file)
    }
    for (const [from, { text = '' }] of plugin(/^redirects$/)?.get('redirect_maps').entries ?? [])
      map.redirect(addressOf(from), /^\w+:/.test(text) ? text : text.replace(/^[^#]*/, addressOf))
    map.generated('/404.html', '/sitemap.xml', '/search/search_index.json')
    map.serve('/', docs, (file) => !isMarkdown(file) && isBuilt(file))
    map.serve('/', theme, ({ name }) => !name.endsWith('.html'))
    map.doubt(
      /^\/(assets\/(javascripts|stylesheets)\/|feed_\w+\.|llms[\w-]*\.txt|objects\.inv)/,
      'The theme or a plugin may make the file',
    )
    for (const { options } of plugins.filter(({ name }) => name === 'blog')) {
      const blog = resolveAddress(`${options.get('blog_dir').text ?? 'blog'}/`, '/').address
      map.doubt(
        (address) => address.startsWith(blog) && !/\.\w+$/.test(address),
        'The blog plugin makes such addresses',
      )
    }
    if (languages.length > 0)
      map.doubt((address) => !/\.\w+$/.test(address), 'The i18n plugin moves the pages')
    pluginPages(map)
    project.addDoubts(map)
    return map
  })

  /** With the i18n plugin, `a.md` stands for `a.fr.md` or `fr/a.md`, and for the same in the default language. */
  function translations(path: string): string[] {
    const bare = path.replace(/^\/[^/]+/, (first) => (languages.includes(first.slice(1)) ? '' : first))
    return languages.flatMap((code) => [path.replace(/(\.\w+)$/, `.${code}$1`), `/${code}${bare}`, bare])
  }

  const findSource = (path: string, start: Entry): Lookup => {
    const lookup = filesOnly(lookUp(path.startsWith('/') ? docs : start, path))
    if ('entry' in lookup && !isInside(lookup.entry, docs))
      return { status: 'above-root', names: [], pages: docs }
    if (lookup.status === 'found') return sitemap().ofSource(lookup)
    const { address: inDocs } = resolveAddress(path, `/${start.pathFrom(docs)}/`)
    const name = splitPath(inDocs.replace(/\/$/, '')).name
    const [other] = [
      ...translations(inDocs).map((spelling) => docs.at(spelling)),
      // The theme's files join those of the docs.
      name.endsWith('.md') ? undefined : theme?.at(inDocs),
      plugin(/links$/) && files().find((file) => file.name === name),
    ].filter((file) => file?.kind === 'file')
    if (other) return { status: 'found', entry: other }
    if (original?.at(inDocs))
      return { status: 'unchecked', reason: 'The file is only in the project that this one inherits from' }
    if (name === '') return lookup
    if (hookCode.includes(name))
      return { status: 'unchecked', reason: 'A hook names the file, and may write it' }
    // A plugin that does not speak of a page writes it, if at all, where no other lies.
    const isSpokenOf = others.some((other) =>
      [other.name, ...[...other.options.walk()].map(([, { text = '' }]) => text)].some((text) =>
        text.includes(withoutExtension(name)),
      ),
    )
    const isAmongSources =
      lookup.status === 'missing' &&
      lookup.names.length === 1 &&
      (others.length === 0 || (name.endsWith('.md') && [...lookup.folder.children.values()].some(isMarkdown)))
    if (isSpokenOf && lookup.status === 'missing') return { status: 'unchecked', reason: BY_A_PLUGIN }
    const address = name.endsWith('.md') ? addressOf(inDocs.slice(1)) : inDocs
    return sitemap().ofSource(lookup, pageMakers.length === 0 || isAmongSources ? undefined : address)
  }

  function locate(asked: Asked, from: Entry): Lookup {
    const { path } = asked
    if (!isMarkdownLink(asked) || (path.startsWith('/') && !isRootDocs)) {
      const lookup = sitemap().follow(asked, from)
      const isBaseOpen = !config.get('site_url').text || config.get('extra', 'version').isSet
      return (!isThere(lookup) && isBaseOpen && underOtherBase(path, sitemap())) || lookup
    }
    const asSource = findSource(path.replace(/\.md\/$/, '.md'), from.parent as Entry)
    if (
      isPart &&
      asSource.status !== 'found' &&
      resolveAddress(path, `/${from.pathFrom(docs as Entry)}`).up > 0
    )
      return OF_OTHER_PROJECT
    if (asSource.status === 'found' || /\.md\/?$/.test(path)) return asSource
    // MkDocs leaves a link that names no file as it is.
    const asAddress = sitemap().follow(asked, from)
    if (isThere(asAddress) || !/\.\w+$/.test(path)) return bestOf([asAddress, asSource])
    const isMeantAsSource =
      asSource.status === 'above-root' ||
      (asSource.status === 'missing' &&
        asSource.names.length === 1 &&
        [...asSource.folder.children.keys()].some((name) => extensionOf(name) === extensionOf(path)))
    return isMeantAsSource ? asSource : bestOf([asSource, asAddress])
  }

  const includedBy = includesBy(project, docs, extensions)
  const parts = new Parts(
    () => files().filter(isMarkdown),
    (page) => includedBy(readSettings(page), page),
  )
  const additionsTo = additionsBy(
    project,
    extensions,
    plugins,
    unknown,
    (name) => name !== 'index.md' && hookCode.includes(name),
  )
  const toc = extensions.find(({ name }) => name === 'toc')?.options ?? Setting.absent
  const uses = (wanted: RegExp) => extensions.some(({ name }) => wanted.test(name))
  const readingOptions: MkdocsOptions = {
    slugify: slugifyOf(toc.get('slugify')),
    separator: toc.get('separator').text,
    hasAttributes:
      uses(/attr_list|extra$/) || config.isOpen || others.length > 0 || project.options.config === undefined,
    hasEmoji: uses(/^pymdownx\.emoji$/),
  }
  const redirects = plugin(/^redirects$/)?.get('redirect_maps').entries ?? []
  const entries = [...config.get('nav').walk(), ...redirects].map(([, entry]) => entry)

  return {
    readingOptions,
    url: publishedAt(withDefault(config.get('site_url')).text),
    sitemap,
    locate: alsoFromTakers(locate, parts, isBuilt),
    roleOf(file) {
      if (isBuilt(file) && !isInside(file, theme)) return isShadowed(file) ? undefined : 'page'
      const isOfTheme = file.ancestors.some(
        (folder) => folder === theme || folder.children.has('mkdocs_theme.yml'),
      )
      if (isOfTheme) return 'template'
      return isMarkdown(file) && parts.takersOf(file).length > 0 ? 'shared' : undefined
    },
    rewritesLinks: once(
      () =>
        others.some(({ name }) => /(?<!external-)links?\b|urls?\b|abs|replace|hooks/.test(name)) ||
        REWRITES_LINKS.test(hookCode),
    ),
    idFor: footnoteAsGithubs,
    additionsTo: (page, file) => [
      ...includedBy(page.prose, file).map(included),
      ...parts.idsAround(file, false),
      ...additionsTo(page, file),
    ],
    whyUndefined: () =>
      plugin(/^(autorefs|mkdocstrings)$/) || unknown.length > 0 ? 'A plugin may define the label' : undefined,
    menus: [
      {
        // An entry that names no source is a link of the built site, or a pattern of a plugin.
        entries: entries.filter(({ text = '' }) => /^[^*/!][^*:]*\.md$/.test(text)),
        locate: ({ path }) => findSource(path, docs),
      },
    ],
    redirectFor: (old, now) =>
      `The plugin mkdocs-redirects redirects with this under redirect_maps: '${pathBetween(docs.path, old.path)}': '${pathBetween(docs.path, now.path)}'`,
  }
}
