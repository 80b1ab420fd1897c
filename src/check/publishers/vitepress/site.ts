import { posix } from 'node:path'
import { percentDecode } from '../../../core/decode.js'
import { once } from '../../../documents/once.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import type { Asked } from '../publisher.js'
import { matchesIn } from '../scanned.js'
import { settingsAt } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import {
  dynamicRoute,
  filesIn,
  foldersIn,
  globPattern,
  isInside,
  isMarkdownLink,
  namesFile,
  publishedAt,
  resolveAddress,
} from '../site/addresses.js'
import { componentsIn } from '../site/components.js'
import { majorVersionOf } from '../site/own-code.js'
import { agreed, Parts } from '../site/parts.js'
import { codeOfPlugins, hooksIn, mayAddIds, mayRewriteLinks, pluginsIn } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Addition, Site } from '../site/site.js'
import { BY_A_ROUTE, EXCUSED, filesOnly, IN_A_PART, isWritten, Sitemap } from '../site/sitemap.js'
import { byTheme, included } from '../site/templates.js'
import { couldBeSpelled } from '../site/vocabulary.js'
import { excusedBy, hasTarget, menuOf } from './menu.js'
import { slugOf, type VitePressOptions } from './reading.js'
import { rewriterOf } from './rewrites.js'
import { slugRuleIn } from './slugs.js'

const INCLUDE = /<!--\s*@include:\s*([^\s#{]+?)(?=[\s#{]|-->)/g
const BY_A_TEMPLATE = 'A template writes a part of the page'
const OF_THE_REPOSITORY = /^(readme|changelog|contributing|code_of_conduct|license|security)\.md$/i

/** A file's or a page's name, without its ending and the number that sorts it. */
const nameOf = (name: string): string => lettersOf(name.replace(/^\d+\W|\.(md|html)$/g, ''))
const BEFORE_VERSION_1: Addition = {
  reason: 'Before version 1, VitePress had other rules for signs beyond ASCII',
  affects: (id) => /[^ -~]/.test(id),
}

export async function open(project: Project): Promise<Site | undefined> {
  const config = project.config === '.vitepress' ? Setting.absent : await project.settings()
  const source = project.pagesAt(config.get('srcDir').text ?? '.')
  if (!source) return undefined
  const excluded = config.get('srcExclude').texts.map(globPattern)
  const rewrites = config.get('rewrites')
  const isRewriting = config.entries.some(([key]) => key === 'rewrites')
  const rewritten = rewriterOf(rewrites)
  if (isRewriting && rewrites.isOpen)
    project.notice('rewrites cannot be evaluated, so an address that ends like a source is unchecked')
  const markdown = config.get('markdown')
  const viteConfig = [...source.children.keys()].find((name) => name.startsWith('vite.config.'))
  const ownVite = await settingsAt(project.folder, `${config.get('srcDir').text ?? '.'}/${viteConfig}`)
  const publicDir = config.get('vite', 'publicDir').text ?? ownVite.get('publicDir').text ?? 'public'
  const assets = source.at(publicDir) ?? project.folder.at(publicDir)
  const vitePlugins = [config.get('vite', 'plugins'), ownVite.get('plugins')].flatMap(pluginsIn)
  const slugifiers = hooksIn(markdown.get('anchor'), 'markdown.anchor', ['slugify', 'slugifyWithState'])
  const slugs = slugifiers.length === 0 ? {} : (slugRuleIn(codeOfPlugins(project, slugifiers)) ?? 'unknown')
  const markdownPlugins = [
    ...hooksIn(markdown, 'markdown', ['config', 'preConfig']),
    ...(slugs === 'unknown' ? slugifiers : []),
    ...hooksIn(markdown.get('anchor'), 'markdown.anchor', ['getTokensText']),
    ...(markdown.isOpen ? [{ name: 'markdown', options: Setting.unknown }] : []),
    // A plugin of Vite that is the site's own often changes the Markdown.
    ...vitePlugins.filter(({ scripts }) => scripts?.length),
  ]
  const pluginIds = mayAddIds(project, markdownPlugins)
  // The components of a theme are for the pages that name them. Its layouts are for all.
  const themeIds = byTheme(() =>
    filesIn(project.folder.at('.vitepress/theme')).filter(({ name }) => /layout/i.test(name)),
  )
  const components = componentsIn(project.folder)
  const isPage = (file: Entry): boolean =>
    file.name.endsWith('.md') &&
    isInside(file, source) &&
    !isInside(file, assets) &&
    !excluded.some((pattern) => pattern.test(file.pathFrom(source)))

  const sourceNames = once(
    () => new Set(filesIn(source).flatMap((file) => file.pathFrom(source).split('/').map(nameOf))),
  )
  /** A rule of the site's own moves sources and keeps their names. A package may take them from front matter. */
  const mayBeRewritten = (address: string): boolean =>
    rewrites.call !== undefined || sourceNames().has(nameOf(posix.basename(address)))

  const includedAt = (path: string, file: Entry) =>
    path.startsWith('@') ? source.at(path.slice(1)) : file.parent?.at(path)
  const parts = new Parts(
    () => filesIn(source).filter(({ name }) => name.endsWith('.md')),
    (page) => Array.from(readSettings(page).matchAll(INCLUDE), ([, path = '']) => includedAt(path, page)),
  )

  const sitemap = once(() => {
    const map = new Sitemap(project.folder, { base: project.base(config.get('base')), hasCleanUrls: true })
    for (const file of filesIn(source).filter(({ name }) => name.endsWith('.md'))) {
      const route = `/${rewritten(file.pathFrom(source)).replace(/\.md$/, '')}`
      if (!isPage(file)) map.unbuilt(`${route}.html`, file, 'srcExclude leaves it out')
      else map.page(`${route}.html`, file)
      if (/\[\w+\]/.test(route)) map.doubt(dynamicRoute(route.replace(/\/index$/, '')), BY_A_ROUTE)
    }
    map.generated('/404.html', '/sitemap.xml')
    map.serve('/', assets)
    map.serve('/', source, () => false)
    // What a hook or a plugin of Vite writes is no page, and lies at the top.
    if (config.get('buildEnd').isSet || vitePlugins.length > 0)
      map.doubt(/^\/[^/]+\.(rss|xml|txt|json|atom)$/, 'A hook of the build may write the file')
    if (rewrites.isOpen)
      map.doubt(
        (address) => (isRewriting ? mayBeRewritten(address) : !map.isAmongSources(address)),
        'A part of the configuration cannot be evaluated',
      )
    map.doubt(excusedBy(config), EXCUSED)
    project.addDoubts(map)
    return map
  })
  const asBuilt = (path: string): string => path.replace(/\.md$/, '.html')

  function locateFrom(asked: Asked, from: Entry): Lookup {
    const { path, kind } = asked
    const asFile = (): Lookup =>
      filesOnly(lookUp(path.startsWith('/') ? (source ?? from) : (from.parent as Entry), path))
    // Vite bundles the pictures and media that a page shows, but no file that it only links to.
    if (kind === 'image' || (!isMarkdownLink(asked) && namesFile(path))) {
      if (path.startsWith('@') || path.startsWith('~'))
        return { status: 'unchecked', reason: 'The bundler resolves the path' }
      const lookups: [Lookup, Lookup] = [asFile(), sitemap().followInSite(asked, from)]
      if (path.startsWith('/')) return bestOf([lookups[1], lookups[0], sitemap().follow(asked, from)])
      return lookups.find(isThere) ?? lookups.find(isWritten) ?? lookups[0]
    }
    if (kind === 'html') return sitemap().follow(asked, from)
    const lookup = sitemap().followInSite(asked, from, asBuilt(path))
    if (isThere(lookup) || !/\.\w+$/.test(path) || path.endsWith('.html')) return lookup
    const file = asFile()
    if (file.status === 'found' && rewrites.isOpen && isPage(file.entry)) return file
    if (file.status !== 'found')
      return lookup.status === 'missing' && !isWritten(lookup) && !path.startsWith('/') ? file : lookup
    return namesFile(path)
      ? {
          status: 'dead',
          message: `VitePress copies no file that is only linked to: put ${file.entry.name} in public/`,
        }
      : lookup
  }

  /** Rules that cannot be evaluated most often drop a first folder: that of the link's own page, or the only one that fits. */
  function belowDroppedFolder(path: string, from: Entry): Lookup | undefined {
    const locales = config.get('locales')
    const fits = foldersIn(source)
      .filter(({ name }) => !locales.get(name).isSet)
      .map((folder) => ({
        folder,
        lookup: sitemap().at(resolveAddress(`/${folder.name}${asBuilt(path)}`, '/').address),
      }))
      .filter(({ lookup }) => lookup.status === 'found')
    return (fits.find(({ folder }) => isInside(from, folder)) ?? (fits.length === 1 ? fits[0] : undefined))
      ?.lookup
  }

  const version = majorVersionOf('vitepress', project.folder) ?? 1
  const isVersion2 = version >= 2
  /** Version 2 makes a slug of the fragment of a Markdown link, as of a heading. */
  function withSlug(asked: Asked, lookup: Lookup): Lookup {
    if (!isVersion2 || slugs === 'unknown' || lookup.status !== 'found' || !isMarkdownLink(asked))
      return lookup
    const written = percentDecode(asked.fragment)
    const isToHeading = lookup.entry.name.endsWith('.md') && !/=|:~:/.test(written)
    const fragment = slugOf(written, slugs)
    return isToHeading && fragment !== written ? { fragment, ...lookup } : lookup
  }

  /** Before version 2, a relative link of an included file starts at the page that includes it. */
  function locate(asked: Asked, from: Entry): Lookup {
    const own = locateFrom(asked, from)
    if (isThere(own)) return own
    if (asked.path[0] === '/' && !sitemap().isAmongSources(asked.path) && hasTarget(asked.href, from))
      return { status: 'unchecked', reason: EXCUSED }
    if (asked.path[0] === '/')
      return (isRewriting && rewrites.isOpen && belowDroppedFolder(asked.path, from)) || own
    const lookups = parts
      .takersOf(from)
      .filter(isPage)
      .map((page) => locateFrom(asked, page))
    return lookups.some(isThere) ? (agreed(lookups) ?? IN_A_PART) : own
  }

  return {
    readingOptions: { readsPictures: isVersion2, slugs } satisfies VitePressOptions,
    rewritesLinks: mayRewriteLinks(project, markdownPlugins),
    url: publishedAt(config.get('sitemap', 'hostname').text, config.get('base').text),
    sitemap,
    parts,
    locate: (asked, from) => withSlug(asked, locate(asked, from)),
    locateFragment: (asked, entry) => withSlug(asked, { status: 'found', entry }),
    roleOf(file) {
      if (isInside(file, project.folder.at('.vitepress/theme')))
        return file.name.endsWith('.md') ? 'shared' : 'template'
      if (!isPage(file)) return undefined
      return OF_THE_REPOSITORY.test(file.name) ? 'shared' : 'page'
    },
    additionsTo: (page, file) => [
      ...matchesIn(page, INCLUDE).map(([, path = '']) => included(includedAt(path, file))),
      ...parts.idsAround(file, !isPage(file) || sitemap().addressesOf(file).length === 0),
      ...components(page, file),
      ...pluginIds(page, file),
      themeIds,
      ...(version === 0 ? [BEFORE_VERSION_1] : []),
      ...(/location\.hash|<!--\s*@content/.test(page.words) ? [{ reason: BY_A_TEMPLATE }] : []),
      ...(/\bv-html=|:id=/.test(page.words)
        ? [{ reason: BY_A_TEMPLATE, affects: (id: string) => couldBeSpelled(id, file) }]
        : []),
      { ids: ['VPContent', 'app'] },
    ],
    menus: [menuOf(config, (path) => sitemap().at(resolveAddress(asBuilt(path), '/').address))],
    redirectFor: (old, now) =>
      `VitePress has no redirects of its own. Netlify and Cloudflare take this in public/_redirects: ${old.address.replace(/\.html$/, '')} ${now.address.replace(/\.html$/, '')} 301`,
  }
}
