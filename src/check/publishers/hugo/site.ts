import { once } from '../../../documents/once.js'
import { type Entry, foldName } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { extensionOf, shownPath } from '../../workspace/paths.js'
import type { Asked } from '../publisher.js'
import { frontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import {
  filesIn,
  isInside,
  isMarkdownLink,
  namesFile,
  publishedAt,
  resolveAddress,
  splitPath,
} from '../site/addresses.js'
import { isIgnored } from '../site/build-steps.js'
import { bySomeRule } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import { filesOnly, Sitemap } from '../site/sitemap.js'
import { byWords } from '../unrun-templates.js'
import {
  fileMountOf,
  ignoredIn,
  languagesOf,
  mayImportPages,
  mountsOf,
  readConfig,
  themesOf,
  unseenMounts,
  withFoldersOfLanguages,
} from './config.js'
import {
  addPage,
  type ContentPage,
  FRONT_MATTER_KEYS,
  isContent,
  mountedPage,
  pagesIn,
  sanitized,
} from './content.js'
import { Layouts } from './layouts.js'
import { type HugoOptions, REF } from './reading.js'
import { addRedirects } from './redirects.js'

const BY_A_HOOK: Lookup = { status: 'unchecked', reason: 'A render hook gives the link a meaning of its own' }
const IGNORED = 'Git ignores the target, so a build step may write it. Check again after that step'
const TAXONOMIES = Setting.of({ tag: 'tags', category: 'categories' })

const keyOf = (code: string, path: string): string => `${code} ${foldName(path).replaceAll(' ', '-')}`

export async function open(project: Project): Promise<Site | undefined> {
  const config = withFoldersOfLanguages(project, await readConfig(project))
  const languages = languagesOf(config)
  const { themes, absent } = themesOf(project, config)
  const mounts = mountsOf(project, config, languages, themes)
  const mountsFor = (name: string) => mounts.filter(({ component }) => component === name)
  const contents = mountsFor('content')
  if (contents.length === 0) return undefined
  // The title and the date matter only to permalinks, and nearly every page has them.
  const hasPermalinks = languages.some(({ settings }) => settings.get('permalinks').isSet)
  const frontMatterOf = await frontMatterReader(
    FRONT_MATTER_KEYS.filter((key) => hasPermalinks || !/title|date/.test(key)),
    true,
  )
  const layouts = new Layouts(mountsFor('layouts').map(({ folder }) => folder))
  const templates = [
    project.folder.at('archetypes'),
    project.folder.at(config.get('themesdir').text ?? 'themes'),
    ...themes.filter((theme) => !isInside(project.folder, theme)),
    ...mountsFor('layouts').map(({ folder }) => folder),
  ]
  const isOnNetlify = [project.folder, ...project.folder.ancestors].some((above) => above.at('netlify.toml'))
  const goldmark = config.get('markup', 'goldmark')
  const parser = goldmark.get('parser')
  const idType = parser.get('autoidtype').or(parser.get('autoheadingidtype')).text ?? 'github'

  if (absent.length > 0)
    project.notice(
      `the theme is not among the files, and may add pages and files where no source is: ${absent.join(', ')}`,
    )
  if (layouts.hasHook('link'))
    project.notice('a render hook for links is not run, so a link that is a bare name is unchecked')

  /** Whether a link may name a page's source or a resource, as Hugo's own hook and most others allow. */
  function hasHook(kind: 'link' | 'image'): boolean {
    const hook = goldmark.get('renderhooks', kind)
    const use = hook.get('useembedded').text ?? (hook.get('enabledefault').flag ? 'always' : 'auto')
    return (
      layouts.hasHook(kind) || absent.length > 0 || (use === 'auto' ? languages.length > 1 : use !== 'never')
    )
  }

  const pages = once(() => {
    const single = config
      .get('module', 'mounts')
      .items.flatMap((item) => fileMountOf(project.folder, item) ?? [])
    const all = [
      ...languages.flatMap((language) => single.map((mount) => mountedPage(mount, language))),
      ...contents.flatMap((mount) => pagesIn(mount, languages)),
    ]
    const [byFile, byPath] = [new Map<Entry, ContentPage>(), new Map<string, Entry>()]
    for (const page of all.toReversed()) {
      byFile.set(page.file, page)
      byPath.set(keyOf(page.language.code, page.path), page.file)
      byPath.set(keyOf(page.language.code, splitPath(page.path).name), page.file)
    }
    return { all, byFile, byPath }
  })

  /** A theme's files lie in folders of its own. At the top it has icons, and types of file that the site has not. */
  function mayBeOfTheme(address: string, map: Sitemap): boolean {
    if (!namesFile(address) || map.isAmongSources(address)) return false
    const [, first = '', ...below] = address.split('/')
    if (below.length > 0) return below.length === 1 || map.at(`/${first}/`).status !== 'found'
    const others = mountsFor('static').flatMap(({ folder }) => [...folder.children.keys()])
    return /icon|logo/.test(first) || !others.some((name) => extensionOf(name) === extensionOf(first))
  }

  const sitemap = once(() => {
    const map = new Sitemap(project.folder, { base: project.base(config.get('baseurl')), isBaseLoose: true })
    for (const page of pages().all) if (page.kind !== 'resource') addPage(map, page, frontMatterOf)
    for (const { code, prefix, settings } of languages) {
      const own = contents.filter(({ language = code }) => language === code)
      // The home page and each top folder get a list, with or without an `_index.md`.
      const sections = new Set(
        pages().all.flatMap(
          ({ language, path }) => (language.code === code && /^\/[^/]+\//.exec(path)?.[0]) || [],
        ),
      )
      map.generated(
        '/',
        `${prefix}/`,
        `${prefix}/404.html`,
        ...[...sections].map((section) => prefix + sanitized(section, settings)),
      )
      for (const [, { text }] of settings.get('taxonomies').or(TAXONOMIES).entries)
        map.doubt(
          (address) => `${address}/`.startsWith(`${prefix}/${text}/`),
          'Hugo makes the pages of taxonomies',
        )
      for (const mount of own) {
        for (const start of ignoredIn(mount))
          map.doubt((address) => `${address}/`.startsWith(`${prefix}${start}/`), IGNORED)
        map.serve(prefix + mount.prefix, mount.folder, (file) => !isContent(file))
        for (const { parent } of filesIn(mount.folder).filter(({ name }) =>
          /^_content\..*gotmpl$/.test(name),
        )) {
          const start = prefix + mount.prefix + (parent as Entry).pathFrom(mount.folder)
          map.doubt(
            (address) => address.startsWith(start) && !map.isAmongSources(address),
            'A content adapter may make the page',
          )
        }
      }
    }
    for (const { folder, prefix } of [...mountsFor('static'), ...mountsFor('assets')])
      map.serve(prefix, folder)
    map.doubt(
      /\/page\/\d+\/?$|\/(index|sitemap|feed|atom|rss|robots|llms[\w-]*)\.(xml|json|txt|md)$|^\/\w+\.xml$/,
      'Hugo may make such a list or feed',
    )
    for (const start of unseenMounts(project, config))
      map.doubt(
        (address) => languages.some(({ prefix }) => address.toLowerCase().startsWith(prefix + start)),
        'A mount whose files are not here may make the page',
      )
    if (absent.length > 0) map.doubt((address) => mayBeOfTheme(address, map), 'The theme may have the file')
    if (mayImportPages(config, absent) || config.get('permalinks').parts.items)
      map.doubt(
        (address) => !map.isAmongSources(address),
        'A module or a permalink that is not known may make the page',
      )
    addRedirects(map, layouts.writersOfRedirects())
    project.addDoubts(map)
    return map
  })

  /** As Hugo's `GetPage`: from the page's folder, from the top, or by a name alone. */
  function pageAt(written: string, from: Entry): Entry | undefined {
    const own = pages().byFile.get(from)
    if (!own) return undefined
    const bare = written.replace(/(\.[\w-]+)?\.(?:md|markdown|html)$/, (_, before = '') =>
      languages.some(({ code }) => before === `.${code}`) ? '' : before,
    )
    const starts = own.kind === 'page' ? [own.path] : [`${own.path}/`, own.path]
    const paths = [...starts, '/'].map((start) =>
      resolveAddress(bare, start).address.replace(/(\/_?index|\/)$/, ''),
    )
    const keys = [...paths, ...(bare.includes('/') ? [] : [bare])].map((path) =>
      keyOf(own.language.code, path),
    )
    return keys.flatMap((key) => pages().byPath.get(key) ?? [])[0]
  }

  /** What a shortcode names: a page, or a file from the page's folder, the content or the project. */
  const partAt = (path: string, from: Entry): Entry | undefined =>
    [from.parent, ...mounts.map(({ folder }) => folder), project.folder]
      .map((start) => start?.at(path))
      .find((file) => file?.kind === 'file') ?? pageAt(path, from)

  function locate(asked: Asked, from: Entry): Lookup {
    const { href, path, kind } = asked
    const isRef = REF.test(href)
    const mayNameSource = isRef || (isMarkdownLink(asked) && hasHook(kind === 'image' ? 'image' : 'link'))
    const named = mayNameSource ? pageAt(path, from) : undefined
    // Markdown in a bundle is no page, but a hook of the site's own may show it.
    const hasOwnHook = absent.length > 0 || layouts.hasHook(kind === 'image' ? 'image' : 'link')
    const entry = named && (hasOwnHook || pages().byFile.get(named)?.kind !== 'resource') ? named : undefined
    if (entry && (isRef || !absent.length || path.endsWith('.md')))
      return sitemap().ofSource({ status: 'found', entry })
    const asFile = filesOnly(
      lookUp(path.startsWith('/') ? (contents[0]?.folder as Entry) : (from.parent as Entry), path),
    )
    const prefix = pages().byFile.get(from)?.language.prefix ?? ''
    if (isRef) {
      // A section without an `_index.md` is a page too.
      const asList = sitemap().at(resolveAddress(`${prefix}/${path}/`, '/').address)
      if (asList.status === 'generated' || asList.status === 'unchecked') return asList
      if (asList.status === 'missing' && isIgnored(asList)) return asList
      return asFile.status === 'missing'
        ? asFile
        : { status: 'dead', message: `Hugo finds no page for ${path}` }
    }
    const asAddress = sitemap().follow(asked, from)
    if (isThere(asAddress)) return asAddress
    // Netlify answers an address in any case.
    if (asAddress.status === 'wrong-case' && isOnNetlify) return { status: 'found', entry: asAddress.entry }
    if (!mayNameSource) {
      if (asFile.status !== 'found' || !isContent(asFile.entry)) return asAddress
      const suggestion = kind === 'link' ? `{{< relref "${href}" >}}` : undefined
      return {
        status: 'dead',
        message: `Hugo leaves a link to ${shownPath(asFile.entry.path)} as it is, without a render hook`,
        suggestion,
      }
    }
    if (entry) return sitemap().ofSource({ status: 'found', entry })
    // Hugo's own hook looks only among the files of the page's bundle.
    const isInBundle = pages().byFile.get(from)?.kind !== 'page'
    if (!hasOwnHook && asFile.status === 'found' && (!isInBundle || isContent(asFile.entry))) return asAddress
    const inAssets = mountsFor('assets').map(({ folder }) => filesOnly(lookUp(folder, path)))
    const lookup = bestOf(
      /^[^/].*\.\w+$/.test(path) ? [asFile, asAddress, ...inAssets] : [asAddress, asFile, ...inAssets],
    )
    return !isThere(lookup) && layouts.mayGiveMeaningTo(path) ? BY_A_HOOK : lookup
  }

  const typographer = goldmark.get('extensions', 'typographer')
  const dashFor = (key: string, hyphens: string): string =>
    typographer.flag === false || typographer.get('disable').flag
      ? hyphens
      : (typographer.get(key).text ?? '–').replace(/&#?\w+;/g, '–')
  const readingOptions: HugoOptions = {
    dashes: [dashFor('endash', '--'), dashFor('emdash', '---')],
    isAscii: idType === 'github-ascii',
    hasTermIds: parser.get('autodefinitiontermid').flag,
  }
  return {
    readingOptions,
    url: publishedAt(config.get('baseurl').text),
    sitemap,
    locate,
    roleOf(file) {
      if (contents.some(({ holds }) => holds(file))) return file.name === 'README.md' ? 'shared' : 'page'
      return templates.some((folder) => isInside(file, folder)) ? 'template' : undefined
    },
    addressIn: (href) => REF.exec(href)?.slice(1).join(''),
    additionsTo(page, file) {
      const additions = layouts.additionsTo(page, (path) => partAt(path, file))
      const isList = file.name.startsWith('_index.') && page.outline.headings.length === 0
      if (page.isStub || isList || /^layout\s*[:=]/m.test(page.outline.frontMatter ?? ''))
        additions.push({ reason: 'A layout writes the page', isOwn: true })
      if (idType === 'blackfriday' || (config.get('blackfriday').isSet && !goldmark.isSet))
        additions.push(bySomeRule(page, 'The rule for the ids of headings is not known'))
      if (sitemap().addressesOf(file).length === 0)
        additions.push({ reason: 'The file is a part of other pages', isOwn: true })
      return layouts.mayFetchFor(page) ? additions : byWords(additions, file)
    },
    redirectFor: (old, now) =>
      `Hugo redirects with this in the front matter of ${shownPath(now.path)}: aliases: ["${old.address}"]`,
  }
}
