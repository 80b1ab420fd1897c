import { posix } from 'node:path'
import { once } from '../../../documents/once.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { matchesGitignore } from '../../workspace/git-ignored.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { shownPath } from '../../workspace/paths.js'
import { footnoteAsRemarks } from '../headings.js'
import type { Asked } from '../publisher.js'
import { frontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import {
  filesIn,
  globPattern,
  isInside,
  isMarkdown,
  isMarkdownLink,
  namesFile,
  publishedAt,
  resolveAddress,
} from '../site/addresses.js'
import { componentsIn, importedBy } from '../site/components.js'
import { agreed, Parts } from '../site/parts.js'
import { mayAddIds, mayAddPages, mayRewriteLinks } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Menu, Site } from '../site/site.js'
import { filesOnly, isWritten, Sitemap } from '../site/sitemap.js'
import { byTheme } from '../site/templates.js'
import { type AbsentDocs, type ContentFolder, contentsOf, idOf, routeOf } from './content.js'
import { addRedirects, kindOf, markdownPluginsOf, pluginsOf, unknownAmong } from './plugins.js'
import type { DocusaurusOptions } from './reading.js'
import { sidebarsOf } from './sidebars.js'

const PARTIAL = /(^|\/)_/

export async function open(project: Project): Promise<Site | undefined> {
  const config = await project.settings()
  const frontMatterOf = await frontMatterReader(['id', 'slug', 'draft', 'parse_number_prefixes'])
  const plugins = pluginsOf(config)
  const redirects = plugins.filter(({ name }) => name.endsWith('client-redirects'))
  const all: (ContentFolder | AbsentDocs)[] = []
  for (const plugin of plugins) {
    const kind = kindOf(project, plugin)
    if (kind) all.push(...(await contentsOf(project, kind, plugin.options)))
  }
  const originals = all.filter((content) => 'folder' in content)
  const sidebars = await Promise.all(originals.map((content) => sidebarsOf(project, content)))
  const i18n = config.get('i18n')
  const translated = project.folder.at(i18n.get('path').text ?? 'i18n')
  const locales = [...new Set([...i18n.get('locales').texts, ...(translated?.children.keys() ?? [])])].filter(
    (locale) => locale !== (i18n.get('defaultLocale').text ?? 'en'),
  )
  const contents = [
    ...originals.map((content) => ({ ...content, original: content, locale: '' })),
    ...locales.flatMap((locale) =>
      originals.flatMap((original) => {
        const folder = translated?.at(`${locale}/${original.translations}`)
        return folder ? { ...original, folder, original, locale } : []
      }),
    ),
  ]
  const contentOf = (file: Entry) =>
    file.ancestors.flatMap((folder) => contents.filter((it) => it.folder === folder))[0]
  // Several sites may share a package, into whose folder each is copied to be built. Git ignores the copy.
  const { parent } = project.folder
  const copiedTo = parent && matchesGitignore(parent, project.config) ? parent : undefined
  const assets = (
    config.get('staticDirectories').parts.items ? config.get('staticDirectories').texts : ['static']
  ).flatMap((path) => project.folder.at(path) ?? copiedTo?.at(path) ?? [])
  const trailingSlash = config.get('trailingSlash').flag
  // A link may have any base that the site is built with.
  const bases = config.get('baseUrl').choices.flatMap((choice) => project.base(choice) ?? [])
  const base = project.base(config.get('baseUrl'))
  const pluginPages = mayAddPages(project, unknownAmong(project, plugins))
  const markdownPlugins = markdownPluginsOf(config, originals)
  const pluginIds = mayAddIds(project, markdownPlugins)
  const themeIds = byTheme(() => filesIn(project.folder.at('src/theme')))
  const components = componentsIn(project.folder)

  function isPartial(file: Entry, { folder, options }: ContentFolder): boolean {
    const path = file.pathFrom(folder)
    return PARTIAL.test(path) || options.get('exclude').texts.some((glob) => globPattern(glob).test(path))
  }

  function addPages(map: Sitemap, content: (typeof contents)[number]): void {
    const prefix = (content.locale && `/${content.locale}`) + content.prefix
    for (const file of filesIn(content.folder)) {
      const isPage = isMarkdown(file) || (content.kind === 'pages' && /\.[jt]sx?$/.test(file.name))
      if (!isPage || isPartial(file, content) || contentOf(file) !== content) continue
      const frontMatter = isMarkdown(file) ? frontMatterOf(file) : Setting.absent
      const route = prefix + routeOf(file.pathFrom(content.folder), content, frontMatter)
      const bare = route.replace(/\/$/, '')
      if (frontMatter.get('draft').flag) map.unbuilt(`${bare}/`, file, 'it is a draft')
      else
        map.page(
          `${bare}/`,
          file,
          trailingSlash === undefined ? route : trailingSlash ? `${bare}/` : bare || '/',
        )
      // Without the slash, the page is built as a file of its own.
      if (trailingSlash === false && bare && !frontMatter.get('draft').flag) map.alias(`${bare}.html`, file)
    }
    const lists = {
      docs: /^tags(\/|$)/,
      blog: /^(archive|authors|page|tags)(\/|$)|^(rss|atom|feed)\./,
      pages: undefined,
    }[content.kind]
    if (lists)
      map.doubt(
        (to) => to.startsWith(prefix) && lists.test(to.slice(prefix.length)),
        'Docusaurus makes such lists',
      )
    if (content.kind === 'blog') map.generated(prefix)
  }

  const sitemap = once(() => {
    const map = new Sitemap(project.folder, { base, hasCleanUrls: true, isBaseLoose: copiedTo !== undefined })
    for (const content of contents) addPages(map, content)
    for (const [at, { prefix, folder }] of originals.entries()) {
      map.generated(...(sidebars[at]?.slugs ?? []).map((slug) => posix.join(prefix, slug, '/')))
      map.serve(prefix, folder, () => false)
      const labels = sidebars[at]?.labels
      map.doubt(
        (to) =>
          to.startsWith(`${prefix}category/`) &&
          (labels?.has(lettersOf(posix.basename(to).replace(/-\d$/, ''))) ?? true),
        'Docusaurus makes such lists',
      )
    }
    for (const { prefix } of all.filter((content) => !('folder' in content)))
      map.doubt(
        (to) => `${to}/`.startsWith(prefix) && !map.isAmongSources(to),
        'The folder of the docs is not here, so a build step must bring it',
      )
    for (const { options } of redirects) addRedirects(map, project, options)
    map.generated('/404.html', '/sitemap.xml', '/opensearch.xml')
    map.doubt(/^\/(search\/?)?$/, 'The theme or a plugin may make the page')
    for (const folder of assets) map.serve('/', folder)
    pluginPages(map)
    // If the folder of some docs had to be assumed, no part of an address is certain.
    project.addDoubts(
      map,
      !originals.some(({ kind, options }) => kind === 'docs' && options.get('path').isUnknown),
    )
    return map
  })

  /** A page that is not translated is shown in the default language, unless a service brings its translation. */
  function pageAt(address: string, ownLocale = ''): Lookup {
    const locale = locales.find((code) => `${address}/`.startsWith(`/${code}/`))
    const bare = locale ? address.slice(locale.length + 1) || '/' : address
    const local = sitemap().at(locale || ownLocale ? `/${locale ?? ownLocale}${bare}` : bare)
    return isThere(local) || !(locale || ownLocale) ? local : sitemap().at(bare)
  }

  function inSite(path: string): string {
    const own = bases.find((candidate) => candidate !== '/' && `${path}/`.startsWith(candidate))
    return own && (base || !isThere(pageAt(path))) ? path.slice(own.length - 1) || '/' : path
  }

  function findSource(path: string, from: Entry): Lookup {
    const content = contentOf(from)
    const own = from.parent as Entry
    const twin = content?.original.folder.at(own.pathFrom(content.folder))
    const tops = [content?.folder, content?.original.folder, project.folder]
    const starts = path.startsWith('/') ? tops : /^\.\.?\//.test(path) ? [own, twin] : [own, twin, ...tops]
    const lookups = starts.flatMap((start) => (start ? filesOnly(lookUp(start, path)) : []))
    if (copiedTo) lookups.push(filesOnly(lookUp(copiedTo, posix.join(own.pathFrom(project.folder), path))))
    const missingNames = (lookup: Lookup) => (lookup.status === 'missing' ? lookup.names.length : Infinity)
    return bestOf(lookups.sort((a, b) => missingNames(a) - missingNames(b) || 0) as [Lookup])
  }

  const parts = new Parts(
    () => contents.flatMap(({ folder }) => filesIn(folder)).filter(isMarkdown),
    (page) => importedBy(page, project.folder),
  )

  /** A partial's relative link starts at each page that imports it. */
  function inImporters({ path }: Asked, part: Entry): Lookup | undefined {
    if (path[0] === '/' || sitemap().addressesOf(part).length > 0) return undefined
    const addresses = parts.takersOf(part).flatMap((page) => sitemap().addressesOf(page))
    return agreed(addresses.map((address) => pageAt(resolveAddress(path, address).address)))
  }

  function locate(asked: Asked, from: Entry): Lookup {
    const { path, kind } = asked
    const isToPage = /\.mdx?$/.test(path)
    let asFile: Lookup | undefined
    if (path.startsWith('@site/')) asFile = filesOnly(lookUp(project.folder, path.slice('@site/'.length)))
    else if (
      isMarkdownLink(asked) &&
      (isToPage || (path[0] !== '/' && (namesFile(path) || kind === 'image')))
    )
      asFile = findSource(path, from)
    if (asFile?.status === 'found') {
      const content = contentOf(asFile.entry)
      if (!isToPage || (content && !isPartial(asFile.entry, content))) return sitemap().ofSource(asFile)
      return {
        status: 'dead',
        message: `${shownPath(asFile.entry.path)} is not built: it is no page of the site`,
      }
    }
    const [own] = path[0] === '/' ? ['/'] : sitemap().addressesOf(from)
    const asAddress =
      own === undefined || (kind === 'html' && (base ?? '/') !== '/')
        ? (inImporters(asked, from) ?? sitemap().follow(asked, from))
        : pageAt(resolveAddress(inSite(path), own).address, contentOf(from)?.locale)
    if (!asFile || isThere(asAddress) || (!isToPage && isWritten(asAddress))) return asAddress
    // A plugin that writes sources writes them in a folder of its own.
    return isToPage && own && asFile.status === 'missing' && asFile.names.length > 1
      ? sitemap().ofSource(asFile, resolveAddress(path, own).address.replace(/\.mdx?$/, ''))
      : asFile
  }

  const menus = originals.map((content, at): Menu => {
    const { folder } = content
    const pages = once(
      () =>
        new Map(
          filesIn(folder)
            .filter(isMarkdown)
            .map((file) => [idOf(file.pathFrom(folder), content, frontMatterOf(file)), file]),
        ),
    )
    return {
      entries: sidebars[at]?.entries ?? [],
      locate({ path }) {
        if (path.startsWith('/')) return pageAt(resolveAddress(inSite(path), '/').address)
        // Older versions put their own name before each id.
        const entry = pages().get(path) ?? pages().get(path.replace(`${folder.name}/`, ''))
        if (entry) return { status: 'found', entry }
        const lookup = lookUp(folder, `${path}.md`)
        const message = `No page in ${shownPath(folder.path)} has the id ${path}`
        return lookup.status === 'missing'
          ? sitemap().ofSource({ ...lookup, message }, content.prefix + path)
          : { status: 'dead', message }
      },
    }
  })
  menus.push({
    entries: [
      config.get('themeConfig', 'navbar'),
      config.get('themeConfig', 'footer'),
      ...redirects.map(({ options }) => options),
    ]
      .flatMap((setting) => [...setting.walk()])
      .flatMap(([key, entry]) => (key === 'to' ? entry : [])),
    locate: ({ path }) => pageAt(resolveAddress(inSite(path), '/').address),
  })
  const readingOptions: DocusaurusOptions = {
    isCommonMark: ['md', 'detect'].includes(config.get('markdown', 'format').text ?? ''),
    keepsCase: config.get('markdown', 'anchors', 'maintainCase').flag,
  }

  return {
    readingOptions,
    url: publishedAt(config.get('url').text, config.get('baseUrl').text),
    sitemap,
    locate,
    menus,
    parts,
    rewritesLinks: mayRewriteLinks(project, markdownPlugins),
    roleOf(file) {
      if (isInside(file, project.folder.at('src/theme'))) return 'template'
      const content = contentOf(file)
      // A README that is left out is there for the repository.
      if (content) return /^readme\./i.test(file.name) && isPartial(file, content) ? 'shared' : 'page'
      // A component may import it.
      return isMarkdown(file) && isInside(file, project.folder.at('src')) ? 'shared' : undefined
    },
    idFor: footnoteAsRemarks,
    additionsTo(page, file) {
      const content = contentOf(file)
      const isPart = content !== undefined && isPartial(file, content)
      return [
        ...components(page, file),
        ...pluginIds(page, file),
        themeIds,
        { ids: ['footnote-label', '__docusaurus', '__docusaurus_skipToContent_fallback'] },
        ...(isPart ? parts.idsAround(file, true) : []),
      ]
    },
    redirectFor: (old, now) =>
      `@docusaurus/plugin-client-redirects redirects with this under redirects: { from: '${old.address}', to: '${now.address}' }`,
  }
}
