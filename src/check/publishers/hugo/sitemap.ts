// Every address that Hugo builds, or may build.
import type { Entry } from '../../workspace/entry.js'
import { extensionOf } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import type { FrontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import { filesIn, namesFile } from '../site/addresses.js'
import type { Project } from '../site/project.js'
import { Sitemap } from '../site/sitemap.js'
import { ignoredIn, type Language, type Mount, mayImportPages, unseenMounts } from './config.js'
import { addPage, type ContentPage, isContent, sanitized } from './content.js'
import type { Layouts } from './layouts.js'
import { addRedirects } from './redirects.js'

const IGNORED = 'Git ignores the target, so a build step may write it. Check again after that step'
const TAXONOMIES = Setting.of({ tag: 'tags', category: 'categories' })

interface Sources {
  config: Setting
  languages: Language[]
  mounts: Mount[]
  /** The themes and modules that are not among the files. */
  absent: string[]
  layouts: Layouts
  pages: ContentPage[]
  frontMatterOf: FrontMatterReader
}

/** A theme's files lie in folders of its own. At the top it has icons, and types of file that the site has not. */
function mayBeOfTheme(address: string, map: Sitemap, statics: Mount[]): boolean {
  if (!namesFile(address) || map.isAmongSources(address)) return false
  const [, first = '', ...below] = address.split('/')
  if (below.length > 0) return below.length === 1 || map.at(`/${first}/`).status !== 'found'
  const others = statics.flatMap(({ folder }) => [...folder.children.keys()])
  return /icon|logo/.test(first) || !others.some((name) => extensionOf(name) === extensionOf(first))
}

export function sitemapOf(
  project: Project,
  { config, languages, mounts, absent, layouts, pages, frontMatterOf }: Sources,
): Sitemap {
  const mountsFor = (name: string) => mounts.filter(({ component }) => component === name)
  const map = new Sitemap(project.folder, { base: project.base(config.get('baseurl')), isBaseLoose: true })
  for (const page of pages) if (page.kind !== 'resource') addPage(map, page, frontMatterOf)
  for (const { code, prefix, settings } of languages) {
    const own = mountsFor('content').filter(({ language = code }) => language === code)
    // The home page and each top folder get a list, with or without an `_index.md`.
    const sections = new Set(
      pages.flatMap(({ language, path }) => (language.code === code && /^\/[^/]+\//.exec(path)?.[0]) || []),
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
  for (const { folder, prefix } of [...mountsFor('static'), ...mountsFor('assets')]) map.serve(prefix, folder)
  map.doubt(
    /\/_print\/|\/page\/\d+\/?$|\/(index|sitemap|feed|atom|rss|robots|llms[\w-]*)\.(xml|json|txt|md)$|^\/\w+\.xml$/,
    'Hugo may make such a list or feed',
  )
  for (const start of unseenMounts(project, config))
    map.doubt(
      (address) => languages.some(({ prefix }) => address.toLowerCase().startsWith(prefix + start)),
      'A mount whose files are not here may make the page',
    )
  if (absent.length > 0)
    map.doubt((address) => mayBeOfTheme(address, map, mountsFor('static')), 'The theme may have the file')
  if (mayImportPages(config, absent) || config.get('permalinks').parts.items)
    map.doubt(
      (address) => !map.isAmongSources(address),
      'A module or a permalink that is not known may make the page',
    )
  addRedirects(map, layouts.writersOfRedirects())
  const listed = filesIn(project.folder.at('data')).filter(({ name }) => /redirect/i.test(name))
  const redirected = new Set(
    listed.flatMap((file) => readSettings(file).match(/\/[^\s"',]*[^\s"',/:]/g) ?? []),
  )
  map.mayRedirect(
    (address) => redirected.has(address.replace(/\/$/, '')),
    'A list of redirects names the address',
  )
  project.addDoubts(map)
  return map
}
