// Hugo's tree of pages, and the address of each.
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import type { FrontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import { filesIn, resolveAddress, splitPath } from '../site/addresses.js'
import type { Sitemap } from '../site/sitemap.js'
import type { Language, Mount } from './config.js'

export const FRONT_MATTER_KEYS = 'slug url aliases draft headless _?build title date publishdate'.split(' ')
const CONTENT = /\.(md|markdown|mdown|html?|adoc|asciidoc|org|rst|pdc|pandoc)$/

export interface ContentPage {
  file: Entry
  language: Language
  /** From the top of the content, with `/` before it, and without a language, an extension or `index`. */
  path: string
  /** A `section` has an `_index`, and a `bundle` an `index`. A `resource` lies in a bundle, and is no page. */
  kind: 'page' | 'section' | 'bundle' | 'resource'
}

export function pagesIn(
  { folder, prefix, language: code, holds }: Mount,
  languages: [Language, ...Language[]],
): ContentPage[] {
  const isIndex = ({ name }: Entry) => name.startsWith('index.') && CONTENT.test(name)
  const files = filesIn(folder).filter((file) => isContent(file) && holds(file))
  const bundles = new Set(files.filter(isIndex).map(({ parent }) => parent))
  bundles.delete(folder)
  return files.map((file) => {
    const bare = withoutExtension(prefix + file.pathFrom(folder))
    const named = languages.find((known) => bare.toLowerCase().endsWith(`.${known.code}`))
    const path = named ? withoutExtension(bare) : bare
    const isResource = file.ancestors.some(
      (above) => bundles.has(above) && !(above === file.parent && isIndex(file)),
    )
    return {
      file,
      language: named ?? languages.find((known) => known.code === code) ?? languages[0],
      path: path.replace(/\/_?index$/, ''),
      kind: isResource
        ? 'resource'
        : path.endsWith('/_index')
          ? 'section'
          : path.endsWith('/index')
            ? 'bundle'
            : 'page',
    }
  })
}

export function mountedPage({ file, path }: { file: Entry; path: string }, language: Language): ContentPage {
  const kind = path.endsWith('/_index.md') ? 'section' : path.endsWith('/index.md') ? 'bundle' : 'page'
  return { file, language, kind, path: path.replace(/(\/_?index)?\.md$/, '') }
}

/** What Hugo keeps of a path in an address. */
export function sanitized(path: string, settings: Setting): string {
  const kept = (
    settings.get('removepathaccents').flag
      ? path
          .normalize('NFD')
          .replace(/\p{Mn}/gu, '')
          .normalize()
      : path
  )
    .replace(/[^\p{L}\p{N}\p{M}\s./\\_#+~@-]/gu, '')
    .replace(/(?<=-)\s+|\s+(?=-)/g, '')
    .replace(/\s+/g, '-')
  return settings.get('disablepathtolower').flag ? kept : kept.toLowerCase()
}

/** Nothing if the pattern needs what is not known here. */
function permalinkOf(pattern: string, { path, kind }: ContentPage, frontMatter: Setting): string | undefined {
  const { folder, name } = splitPath(path)
  const [slug, title] = [frontMatter.get('slug').text, frontMatter.get('title').text?.replaceAll('/', '-')]
  const [, year, month, day] =
    /^(\d{4})-(\d\d)-(\d\d)/.exec(frontMatter.get('date').or(frontMatter.get('publishdate')).text ?? '') ?? []
  const values: Record<string, string | undefined> = {
    ...{ year, month, day, title, slug: slug ?? title, section: path.split('/')[1] },
    ...{
      filename: name,
      contentbasename: name,
      slugorfilename: slug ?? name,
      slugorcontentbasename: slug ?? name,
    },
    sections: kind === 'section' ? path : folder,
  }
  const filled = pattern.replace(/:(\w+(?:\[[^\]]*\])?)/g, (_, key) => values[key] ?? '\0')
  return filled.includes('\0') ? undefined : `/${filled}`.replace(/\/+/g, '/')
}

function patternFor({ path, kind, language }: ContentPage): string | undefined {
  const permalinks = language.settings.get('permalinks')
  const section = path.split('/')[1]?.toLowerCase() ?? ''
  if (kind === 'section') return permalinks.get('section', section).text
  return permalinks.get('page', section).or(permalinks.get(section)).text
}

function addressOf(page: ContentPage, frontMatter: Setting): string | undefined {
  const { path, kind, language } = page
  const url = frontMatter.get('url').text
  if (url) return (url.startsWith('/') ? url : `${language.prefix}/${url}`).replace(/\/[^/.]+$/, '$&/')
  const { folder, name } = splitPath(path)
  const pattern = patternFor(page)
  const slug = kind === 'section' ? name : (frontMatter.get('slug').text ?? name)
  const route = pattern ? permalinkOf(pattern, page, frontMatter) : folder + slug
  if (route === undefined) return undefined
  const ugly = language.settings.get('uglyurls')
  const isUgly = kind !== 'section' && path !== '' && (ugly.flag ?? ugly.get(path.split('/')[1] ?? '').flag)
  const address = language.prefix + sanitized(route, language.settings).replace(/\/$/, '')
  return address.endsWith('.html') ? address : isUgly ? `${address}.html` : `${address}/`
}

function whyUnbuilt({ language }: ContentPage, frontMatter: Setting): string | undefined {
  const render = frontMatter.get('build').or(frontMatter.get('_build')).get('render')
  if (frontMatter.get('draft').flag && !language.settings.get('builddrafts').flag) return 'it is a draft'
  return frontMatter.get('headless').flag || render.flag === false || render.text === 'never'
    ? 'it is not to be rendered'
    : undefined
}

/** A site may take the date and the slug from a name such as `2024-01-02-owls`. */
function fromName({ path, language }: ContentPage): Setting {
  const isAsked = [...language.settings.get('frontmatter').walk()].some(
    ([, { text }]) => text === ':filename',
  )
  const [, date, slug] = (isAsked && /\/(\d{4}-\d\d-\d\d)[-_ ]*([^/]+)?$/.exec(path)) || []
  return Setting.of(date && { date, ...(slug && { slug }) })
}

export function addPage(map: Sitemap, page: ContentPage, frontMatterOf: FrontMatterReader): void {
  const { file, path, kind, language } = page
  const frontMatter = fromName(page).mergedWith(frontMatterOf(file).inLowerCase())
  const address = addressOf(page, frontMatter)
  if (address === undefined) {
    const start = language.prefix + `/${patternFor(page)}`.replace(/:.*/, '').replace('//', '/')
    map.doubt((to) => to.startsWith(start), 'A pattern under permalinks cannot be evaluated')
    return
  }
  const why = whyUnbuilt(page, frontMatter)
  if (why) {
    map.unbuilt(address, file, why)
    return
  }
  map.page(address, file)
  // The files of a bundle go where its page does.
  if (kind !== 'page')
    map.serve(address.replace(/\.html$/, '/'), file.parent, ({ name }) => !CONTENT.test(name))
  for (const alias of frontMatter.get('aliases').texts) {
    const own = resolveAddress(
      alias.replace(/(?<!\.html)\/?$/, (end) => end || '/'),
      path,
    ).address
    const built =
      language.settings.get('uglyurls').flag && !alias.endsWith('/') ? own.replace(/\/$/, '.html') : own
    map.redirect(language.prefix + built, address)
    // Some versions put an alias at the top of the site, whatever the language.
    if (!map.redirects(built)) map.redirect(built, address)
  }
}

export const isContent = ({ name }: Entry): boolean => CONTENT.test(name)
