import { once } from '../../../documents/once.js'
import { type Entry, foldName } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { shownPath } from '../../workspace/paths.js'
import { fromBaseTag, underOtherBase } from '../other-bases.js'
import type { Asked } from '../publisher.js'
import type { Scanned } from '../scanned.js'
import { frontMatterReader } from '../settings/files.js'
import { isInside, isMarkdownLink, publishedAt, resolveAddress, splitPath } from '../site/addresses.js'
import { isIgnored } from '../site/build-steps.js'
import { A_PART } from '../site/parts.js'
import { bySomeRule } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import { filesOnly } from '../site/sitemap.js'
import { byWords } from '../unrun-templates.js'
import { fileMountOf, languagesOf, mountsOf, readConfig, themesOf, withFoldersOfLanguages } from './config.js'
import { type ContentPage, FRONT_MATTER_KEYS, isContent, mountedPage, pagesIn } from './content.js'
import { Layouts } from './layouts.js'
import { type HugoOptions, REF } from './reading.js'
import { sitemapOf } from './sitemap.js'

const BY_A_HOOK: Lookup = { status: 'unchecked', reason: 'A render hook gives the link a meaning of its own' }
const BY_OLDER_HUGO: Lookup = {
  status: 'unchecked',
  reason: 'Older versions of Hugo look for such a name in every folder',
}
const BY_A_LAYOUT: Lookup = { status: 'unchecked', reason: 'A layout rewrites the links to sources' }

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

  const sitemap = once(() =>
    sitemapOf(project, { config, languages, mounts, absent, layouts, pages: pages().all, frontMatterOf }),
  )

  /** As Hugo's `GetPage`: from the page's folder, from the top, or by a name alone. */
  function pageAt(written: string, from: Entry): Entry | undefined {
    const own = pages().byFile.get(from)
    if (!own) return undefined
    const bare = written.replace(/(\.[\w-]+)?\.(?:md|markdown|html)\/?$/, (_, before = '') =>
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
      if (/^\/[^/]+$/.test(path) && pageAt(path.slice(1), from)) return BY_OLDER_HUGO
      return asFile.status === 'missing'
        ? asFile
        : { status: 'dead', message: `Hugo finds no page for ${path}` }
    }
    const asAddress = sitemap().follow(asked, from)
    if (isThere(asAddress)) return asAddress
    // Netlify answers an address in any case.
    if (asAddress.status === 'wrong-case' && isOnNetlify) return { status: 'found', entry: asAddress.entry }
    const elsewhere =
      (publishedAt(config.get('baseurl').text) || languages.some(({ code }) => path.startsWith(`/${code}/`))
        ? undefined
        : underOtherBase(path, sitemap())) ??
      (layouts.hasBaseTag() ? fromBaseTag(path, sitemap()) : undefined)
    if (elsewhere && !entry) return elsewhere
    if (path.endsWith('/') && !entry) return asAddress
    if (!mayNameSource) {
      if (asFile.status !== 'found' || !isContent(asFile.entry)) return asAddress
      if (layouts.rewritesSources()) return BY_A_LAYOUT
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
    if (isThere(lookup)) return lookup
    const mayLookFromTop =
      kind === 'image' && hasOwnHook && isThere(sitemap().at(resolveAddress(path, '/').address))
    return mayLookFromTop || layouts.mayGiveMeaningTo(path) ? BY_A_HOOK : lookup
  }

  /** The type of a page chooses its layout. It is its section, unless the page names another. */
  const typeOf = ({ outline }: Scanned, file: Entry): string | undefined =>
    /^type\s*[:=]\s*["']?([\w-]+)/m.exec(outline.frontMatter ?? '')?.[1] ??
    pages().byFile.get(file)?.path.split('/')[1]

  const typographer = goldmark.get('extensions', 'typographer')
  const dashFor = (key: string, hyphens: string): string =>
    typographer.flag === false || typographer.get('disable').flag
      ? hyphens
      : (typographer.get(key).text ?? '–').replace(/&#?\w+;/g, '–')
  const readingOptions: HugoOptions = {
    dashes: [dashFor('endash', '--'), dashFor('emdash', '---')],
    codeShortcodes: layouts.codeShortcodes(),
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
      additions.push(...layouts.additionsOfType(typeOf(page, file)))
      const isList = file.name.startsWith('_index.') && page.outline.headings.length === 0
      if (page.isStub || isList || /^layout\s*[:=]/m.test(page.outline.frontMatter ?? ''))
        additions.push({ reason: 'A layout writes the page', isOwn: true })
      if (idType === 'blackfriday' || (config.get('blackfriday').isSet && !goldmark.isSet))
        additions.push(bySomeRule(page, 'The rule for the ids of headings is not known'))
      if (sitemap().addressesOf(file).length === 0) additions.push({ reason: A_PART, isOwn: true })
      return layouts.mayFetchFor(page) ? additions : byWords(additions, file)
    },
    redirectFor: (old, now) =>
      `Hugo redirects with this in the front matter of ${shownPath(now.path)}: aliases: ["${old.address}"]`,
  }
}
