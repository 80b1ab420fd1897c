// Which files Jekyll builds, and the address of each.
import type { Entry } from '../../workspace/entry.js'
import { extensionOf, withoutExtension } from '../../workspace/paths.js'
import type { Setting } from '../settings/setting.js'
import { globPattern, splitPath } from '../site/addresses.js'

const STYLES: Record<string, string> = {
  date: '/:categories/:year/:month/:day/:title:output_ext',
  pretty: '/:categories/:year/:month/:day/:title/',
  ordinal: '/:categories/:year/:y_day/:title:output_ext',
  none: '/:categories/:title:output_ext',
}
const POST = /^(\d{4})-(\d\d?)-(\d\d?)-(.*)/
const ALWAYS_EXCLUDED = ['Gemfile*', 'gemfiles', 'node_modules', 'vendor/{bundle,cache,gems,ruby}']

/** Where a file stands: among the `pages`, among the `posts`, or in another collection. */
export interface CollectionPlace {
  type: string
  /** A collection may be named `pages` too. */
  isCollected: boolean
  /** From the source, or from the folder of its collection. */
  path: string
  /** The folders above `_posts`. */
  categories: string[]
}

/** Tells the place of each file that Jekyll reads. */
export function placesIn(source: Entry, config: Setting): (file: Entry) => CollectionPlace | undefined {
  const excluded = [...ALWAYS_EXCLUDED, ...config.get('exclude').texts].map((glob) =>
    globPattern(glob.replace(/(?<!\*)\*(?!\*)/g, '**')),
  )
  const included = config.get('include').texts.map(globPattern)
  const collections = [
    ...config.get('collections').texts,
    ...config.get('collections').entries.map(([name]) => name),
  ]
  const collectionsAt = config.get('collections_dir').text?.replace(/^\.?\/?(.+?)\/?$/, '$1/') ?? ''
  const isIncluded = (path: string) => included.some((pattern) => pattern.test(path))

  return (file) => {
    const path = file.pathFrom(source)
    const below = path.startsWith(collectionsAt) ? path.slice(collectionsAt.length) : ''
    const [, above = '', type = '', inside = ''] = /^((?:[^_/][^/]*\/)*)_([^/]+)\/(.*)/.exec(below) ?? []
    if (excluded.some((pattern) => pattern.test(path)) && !isIncluded(path)) return undefined
    if (type === 'posts' || (above === '' && collections.includes(type)))
      return { type, isCollected: true, path: inside, categories: above.split('/').filter(Boolean) }
    const isHidden = path.split('/').some((name) => /^[_.#~]/.test(name) && !isIncluded(name))
    return isHidden && !isIncluded(path)
      ? undefined
      : { type: 'pages', isCollected: false, path, categories: [] }
  }
}

/** A page's front matter over the `defaults` whose scope holds it. */
export function withDefaults(
  frontMatter: Setting,
  path: string,
  { type }: CollectionPlace,
  config: Setting,
): Setting {
  const applying = config.get('defaults').items.filter((item) => {
    const { text: start = '' } = item.get('scope', 'path')
    return (
      (item.get('scope', 'type').text ?? type) === type && (start === '' || globPattern(start).test(path))
    )
  })
  const depth = (item: Setting) => item.get('scope', 'path').text?.length ?? 0
  return applying
    .sort((a, b) => depth(b) - depth(a))
    .reduce((merged, item) => item.get('values').mergedWith(merged), frontMatter)
}

const slugOf = (text: string, others = /[^\p{M}\p{L}\p{Nd}]+/gu): string =>
  text.replace(others, '-').replace(/^-|-$/g, '')

function templateFor({ type, isCollected, path }: CollectionPlace, isHtml: boolean, config: Setting): string {
  const style = config.get('permalink').text ?? 'date'
  const forPosts = STYLES[style] ?? style
  const own = config.get('collections', type, 'permalink').text
  if (type === 'posts') return own ?? forPosts
  const ending = forPosts.endsWith('/') ? '/' : forPosts.endsWith(':output_ext') ? ':output_ext' : ''
  if (isCollected) return own ?? `/:collection/:path${ending}`
  if (!isHtml) return '/:path/:basename:output_ext'
  return withoutExtension(splitPath(path).name) === 'index' ? '/:path/' : `/:path/:basename${ending}`
}

/** Its address, or only how that starts if the rest needs what is not known here. */
export function addressOf(
  place: CollectionPlace,
  frontMatter: Setting,
  config: Setting,
): { address: string; isWhole: boolean } {
  const { type, isCollected, path } = place
  const { folder, name } = splitPath(withoutExtension(path))
  const extension = extensionOf(path)
    .replace(/^\.(md|markdown|mkdn?|mkdown)$/, '.html')
    .replace(/^\.s[ac]ss$/, '.css')
  const [, ...fromName] = POST.exec(name) ?? []
  const [, year, month, day] = /^(\d{4})-(\d\d?)-(\d\d?)/.exec(frontMatter.get('date').text ?? name) ?? []
  const title = frontMatter.get('slug').text ?? fromName[3] ?? name
  const own = ['category', 'categories'].flatMap((key) => {
    const value = frontMatter.get(key)
    return key === 'categories' && value.text ? value.text.split(/\s+/) : value.texts
  })
  const values: Record<string, string | undefined> = {
    ...{ year, month: month?.padStart(2, '0'), day: day?.padStart(2, '0'), short_year: year?.slice(2) },
    ...{ i_month: month?.replace(/^0/, ''), i_day: day?.replace(/^0/, '') },
    ...{
      collection: type,
      basename: name,
      output_ext: extension,
      path: isCollected ? folder + name : folder,
    },
    name: slugOf(name).toLowerCase(),
    slug: slugOf(title).toLowerCase(),
    title: slugOf(title, /[^\p{M}\p{L}\p{Nd}._~!$&'()+,;=@]+/gu),
    categories: [...new Set([...place.categories, ...own].map((category) => category.toLowerCase()))].join(
      '/',
    ),
  }
  const template = frontMatter.get('permalink').text ?? templateFor(place, extension === '.html', config)
  const filled = `/${template}`.replace(/:([a-z_]+)/g, (_, key) => values[key] ?? '\0').replace(/\/+/g, '/')
  const [address = '', rest] = filled.split('\0')
  return { address, isWhole: rest === undefined }
}

/** Nothing for a date that names no zone. */
export function dayInUtc(date = ''): string | undefined {
  const time = /\d:\d\d.{0,20}[-+]\d\d:?\d\d$/.test(date) ? Date.parse(date) : Number.NaN
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10)
}
