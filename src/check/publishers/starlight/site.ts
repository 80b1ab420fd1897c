import { slug as slugOf } from 'github-slugger'
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { footnoteAsRemarks } from '../headings.js'
import type { Asked } from '../publisher.js'
import { frontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import {
  dynamicRoute,
  filesIn,
  globPattern,
  isInside,
  isMarkdown,
  isMarkdownLink,
  publishedAt,
  resolveAddress,
} from '../site/addresses.js'
import { componentsIn, importedBy } from '../site/components.js'
import { importedFile, majorVersionOf } from '../site/own-code.js'
import { Parts } from '../site/parts.js'
import {
  codeOfPlugins,
  makersOfPages,
  mayAddIds,
  mayAddPages,
  mayRewriteLinks,
  type Plugin,
  pluginsIn,
  UNNAMED,
} from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import { BY_A_ROUTE, EXCUSED, filesOnly, Sitemap } from '../site/sitemap.js'
import { byTheme } from '../site/templates.js'
import { couldBeSpelled } from '../site/vocabulary.js'
import type { StarlightOptions } from './reading.js'

const KNOWN_PLUGIN =
  /^@astrojs\/(starlight.*|mdx|markdoc|react|preact|vue|svelte|solid-js|tailwind|sitemap|partytown)$|links-validator|image-zoom|theme|sidebar|scroll-to-top|expressive-code|mermaid|astro-icon|astro-d2/
const KNOWN_MARKDOWN_PLUGIN = /remark-(math|gfm)|katex|mathjax|mermaid|external-links|autolink-headings/
const OTHER_LOADER = /\bdocs\s*[:=]\s*defineCollection\(\{\s*loader:\s*(?!docsLoader)\w/
const PAGE = /\.(mdx?|markdown|mdown|mkdn?|mdwn|mdoc)$/

/** The slugs and the links of a sidebar. */
function entriesIn(item: Setting): Setting[] {
  if (item.text !== undefined) return [item]
  return [
    item.get('slug'),
    item.get('link'),
    ...[...item.items, ...item.get('items').items].flatMap(entriesIn),
  ]
}

/** Whether an integration is seen not to be Starlight, nor a theme or a script that adds it. */
const cannotAdd = (project: Project, plugin: Plugin): boolean =>
  plugin.name !== UNNAMED &&
  !/starlight|theme|docs/i.test(plugin.name) &&
  !/starlight\(/.test(codeOfPlugins(project, [plugin]))

export async function open(project: Project): Promise<Site | undefined> {
  const config = await project.settings()
  const integrations = pluginsIn(config.get('integrations'))
  const own = integrations.find(({ name }) => name === '@astrojs/starlight')
  // A site of plain Astro may name Starlight only to borrow its components.
  const isPlain = integrations.length > 0 && integrations.every((other) => cannotAdd(project, other))
  if (isPlain) return undefined
  const options = own?.options ?? (project.options.config ? Setting.unknown : Setting.absent)
  const source = project.folder.at(config.get('srcDir').text ?? 'src')
  const docs = project.pagesAt(`${config.get('srcDir').text ?? 'src'}/content/docs`)
  if (!docs) return undefined
  const frontMatterOf = await frontMatterReader(['slug', 'draft'])
  const collections = ['content.config', 'content/config']
    .flatMap((path) => importedFile(`./${path}`, source, project.folder) ?? [])
    .map(readSettings)
  const namesItself = collections.some((text) => text.includes('generateId'))
  if (namesItself) project.needed(Setting.unknown, 'generateId')
  const routes = source?.at('pages')
  const isFile = project.needed(config.get('build', 'format'), 'build.format').text === 'file'
  const locales = project
    .needed(options.get('locales'), 'locales')
    .entries.map(([code]) => code)
    .filter((code) => code !== 'root')
  const original =
    options.get('defaultLocale').text?.replace(/^root$/, '') ??
    (options.get('locales', 'root').isSet ? '' : (locales[0] ?? ''))
  const plugins = [...integrations, ...pluginsIn(options.get('plugins'))].filter(
    ({ name }) => !KNOWN_PLUGIN.test(name),
  )
  const pluginPages = mayAddPages(project, makersOfPages(project, plugins))
  const markdown = config.get('markdown')
  const markdownPlugins = [markdown, markdown.get('processor').call?.args[0] ?? markdown.get('processor')]
    .flatMap((table) =>
      table.isOpen
        ? pluginsIn(table)
        : table.entries.flatMap(([key, list]) => (key.endsWith('Plugins') ? pluginsIn(list) : [])),
    )
    .filter(({ name }) => !KNOWN_MARKDOWN_PLUGIN.test(name))
  const pluginIds = mayAddIds(project, [...markdownPlugins, ...plugins])
  const rewritesLinks = mayRewriteLinks(project, [...markdownPlugins, ...plugins])
  const parts = new Parts(
    () => filesIn(source).filter(isMarkdown),
    (page) => importedBy(page, project.folder),
  )
  const themeIds = byTheme(() =>
    options.get('components').entries.flatMap(([, { text = '' }]) => project.folder.at(text) ?? []),
  )
  const components = componentsIn(project.folder)
  const addressOf = (slug: string): string => (slug === '' ? '/' : isFile ? `/${slug}.html` : `/${slug}/`)
  const shownAs = (address: string): string =>
    config.get('trailingSlash').text === 'never' ? address.replace(/(?<=.)\/$/, '') : address
  const ownRoutes = filesIn(routes)
    .map((file) => ({ file, route: withoutExtension(file.pathFrom(routes as Entry)) }))
    .filter(({ route }) => !/(^|\/)_/.test(route))
  /** A route of the site's own comes before Starlight's. A page under one may be there only to stand in the sidebar. */
  const isTakenOver = (file: Entry): boolean =>
    ownRoutes.some(
      ({ route }) =>
        route[0] !== '[' &&
        sitemap()
          .addressesOf(file)
          .some((to) => dynamicRoute(`/${route.replace(/\/index$/, '')}`).test(to)),
    )
  const isPage = (file: Entry) => PAGE.test(file.name) && file.name[0] !== '_'

  function addDocs(map: Sitemap, folder: Entry): void {
    const fallbacks: [string, Entry][] = []
    for (const file of filesIn(folder).filter(isPage)) {
      const named = withoutExtension(file.pathFrom(folder))
        .split('/')
        .map((name) => slugOf(name))
        .join('/')
      const slug = (frontMatterOf(file).get('slug').text ?? named).replace(/(^|\/)index$|^\/|\/$/g, '')
      const locale = locales.find((code) => `${slug}/`.startsWith(`${code}/`)) ?? ''
      if (frontMatterOf(file).get('draft').flag) map.unbuilt(addressOf(slug), file, 'it is a draft')
      else {
        map.page(addressOf(slug), file, shownAs(addressOf(slug)))
        // The usual reason to make one's own ids is to keep the dots and capitals of names.
        if (namesItself)
          map.alias(addressOf(withoutExtension(file.pathFrom(folder)).replace(/(^|\/)index$/, '')), file)
        if (locale === original) fallbacks.push([slug.slice(locale.length).replace(/^\//, ''), file])
      }
    }
    // A page that is not translated is shown in the default language.
    for (const [slug, file] of fallbacks)
      for (const locale of locales) map.alias(addressOf(slug ? `${locale}/${slug}` : locale), file)
  }

  function addRoute(map: Sitemap, route: string): void {
    // A route that takes every address is like a plugin: it makes pages where the docs have none.
    const pattern = dynamicRoute(route)
    map.doubt(
      (address) => pattern.test(address) && !(/^\/\[.*\]$/.test(route) && map.isAmongSources(address)),
      BY_A_ROUTE,
    )
  }

  const sitemap = once(() => {
    const map = new Sitemap(project.folder, { base: project.base(config.get('base')), hasCleanUrls: isFile })
    addDocs(map, docs)
    for (const { file, route } of ownRoutes) {
      if (route.includes('[')) addRoute(map, `/${route.replace(/\/index$/, '')}`)
      else if (/\.[jt]s$/.test(file.name)) map.generated(`/${route}`)
      else map.page(addressOf(route.replace(/(^|\/)index$/, '')), file)
    }
    const redirects = config.get('redirects')
    for (const [from, to] of redirects.entries)
      if (from.includes('[')) addRoute(map, from)
      else
        map.redirect(
          from.replace(/\/?$/, '/'),
          (to.text ?? to.get('destination').text ?? '/').replace(map.hosting.base ?? '/', '/'),
        )
    if (redirects.isOpen)
      map.mayRedirect((address) => !map.isAmongSources(address), 'The redirects cannot be evaluated')
    map.generated('/404.html', '/404/', '/sitemap-index.xml', '/sitemap-0.xml')
    map.serve('/', project.folder.at(config.get('publicDir').text ?? 'public'))
    map.serve('/', docs, () => false)
    pluginPages(map)
    if (collections.some((text) => OTHER_LOADER.test(text)))
      map.doubt((address) => !map.isAmongSources(address), "A loader of the site's own may bring more pages")
    const excused = pluginsIn(options.get('plugins'))
      .flatMap((plugin) =>
        plugin.name.endsWith('links-validator') ? plugin.options.get('exclude').texts : [],
      )
      .map((glob) => glob.replace(map.hosting.base ?? '/', '/').replace(/#.*/, ''))
    const patterns = excused.map((glob) => globPattern(glob))
    map.doubt(
      (address) =>
        excused.includes(address) ||
        (!map.isAmongSources(address) && patterns.some((glob) => glob.test(address.slice(1)))),
      EXCUSED,
    )
    project.addDoubts(map, true)
    return map
  })

  /** Plugins for links put the base before an address, and turn the path of a source into its address. */
  function rewritten(asked: Asked, from: Entry): Lookup | undefined {
    const stem = asked.path.replace(/\/$|\.mdx?$/, '')
    const start = asked.path[0] === '/' ? docs : from.parent
    const sources = ['.md', '.mdx', '/index.md', '/index.mdx'].map((ending) =>
      filesOnly(lookUp(start as Entry, stem + ending)),
    )
    const page = sources.find(
      (lookup) => lookup.status === 'found' && isInside(lookup.entry, docs) && isPage(lookup.entry),
    )
    return page ? sitemap().ofSource(page) : [sitemap().followInSite(asked, from)].find(isThere)
  }

  function locate(asked: Asked, from: Entry): Lookup {
    const { path, kind } = asked
    const asAddress = sitemap().follow(asked, from)
    if (isThere(asAddress)) return asAddress
    const asFile = filesOnly(lookUp(path[0] === '/' ? project.folder : (from.parent as Entry), path))
    // Astro bundles the pictures of Markdown. Every link is left as it is.
    if (
      kind === 'image' ||
      (kind !== 'html' && /\.(png|jpe?g|svg|webp|gif|avif)$/.test(path) && kind !== 'link')
    ) {
      if (/^[~@$]/.test(path) && asFile.status !== 'found') {
        const aliased = source && lookUp(source, path.replace(/^[~@$]\/?/, ''))
        const isInFolder =
          aliased?.status === 'missing' && aliased.names.length === 1 && aliased.folder !== source
        return aliased?.status === 'found' || isInFolder
          ? aliased
          : { status: 'unchecked', reason: 'The bundler resolves the path' }
      }
      return path[0] === '/' ? bestOf([asAddress, asFile]) : asFile
    }
    const asRewritten = isMarkdownLink(asked) && rewritesLinks() ? rewritten(asked, from) : undefined
    if (asRewritten) return asRewritten
    // Whatever a plugin makes of a link to a source, the source has to be there.
    if (
      asFile.status === 'missing' &&
      /^[^/].*\.mdx?$/.test(path) &&
      asAddress.status === 'unchecked' &&
      asFile.names.length === 1
    )
      return sitemap().ofSource(asFile)
    if (asFile.status !== 'found' || !isMarkdown(asFile.entry)) return asAddress
    if (markdownPlugins.length + plugins.length > 0)
      return { status: 'unchecked', reason: 'A plugin that is not known may rewrite the link' }
    const [address] = sitemap().addressesOf(asFile.entry)
    const suggestion =
      address && asked.href.replace(path, () => (sitemap().hosting.base ?? '/') + address.slice(1))
    return {
      status: 'dead',
      message: `Astro leaves a link to a source as it is, and the site has no ${path}`,
      suggestion,
    }
  }

  const version = majorVersionOf('astro', project.folder)
  const readingOptions: StarlightOptions = {
    trimsIds:
      version === undefined || config.get('experimental', 'headingIdCompat').isSet ? undefined : version < 6,
    hasExplicitIds: markdownPlugins.length > 0 || markdown.get('processor').isSet,
    keepsDashes: config.get('markdown', 'smartypants').flag === false,
  }
  return {
    readingOptions,
    url: publishedAt(config.get('site').text, config.get('base').text),
    sitemap,
    locate,
    rewritesLinks,
    roleOf(file) {
      if (!isMarkdown(file)) return undefined
      if (isInside(file, docs) || isInside(file, routes)) return 'page'
      // A component may import it, or a route may show it.
      return isInside(file, source) ? 'shared' : undefined
    },
    idFor: footnoteAsRemarks,
    additionsTo: (page, file) => [
      ...components(page, file),
      ...pluginIds(page, file),
      themeIds,
      { ids: ['_top', 'footnote-label'] },
      { reason: 'Starlight numbers its tabs', affects: (id) => /^tab-(panel-)?\d/.test(id) },
      ...parts.idsAround(file, sitemap().addressesOf(file).length === 0),
      ...(page.outline.headings.length === 0 && isTakenOver(file)
        ? [
            {
              reason: 'A route of the site may show another page',
              affects: (id: string) => couldBeSpelled(id, file),
            },
          ]
        : []),
    ],
    menus: [
      {
        entries: entriesIn(options.get('sidebar')),
        locate: ({ path }) =>
          sitemap().at(resolveAddress(`/${original}/${path === 'index' ? '' : path}`, '/').address),
      },
    ],
    redirectFor: (old, now) =>
      `Astro redirects with this under redirects in ${project.config}: '${old.address}': '${now.address}'`,
  }
}
