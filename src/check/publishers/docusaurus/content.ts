// The folders of pages that Docusaurus's three content plugins read, and the address of each page.
import { posix } from 'node:path'
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { settingsAt } from '../settings/files.js'
import type { Setting } from '../settings/setting.js'
import { asPrefix, foldersIn, splitPath } from '../site/addresses.js'
import type { Project } from '../site/project.js'

const NUMBER_PREFIX = /(?<=^|\/)(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])/g
const DATED = /^(.*?)(\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(.*?)(?:\/index)?$/

export type ContentKind = 'docs' | 'blog' | 'pages'

/** One version of the docs, a blog, or the pages. */
export interface ContentFolder {
  kind: ContentKind
  folder: Entry
  /** With `/` at both ends. */
  prefix: string
  /** Where its translations are, below `i18n/LOCALE`. */
  translations: string
  /** The path of its sidebars. */
  sidebars?: string | undefined
  options: Setting
}

/** Docs that have no folder would stop the build, so a step before it must bring them. Only their prefix is known. */
export type AbsentDocs = Pick<ContentFolder, 'prefix'>

async function versionsOf(
  project: Project,
  options: Setting,
  current: Omit<ContentFolder, 'folder'>,
  path: string,
): Promise<(ContentFolder | AbsentDocs)[]> {
  const id = options.get('id').text ?? 'default'
  const start = id === 'default' ? '' : `${id}_`
  const released = options.get('disableVersioning').flag
    ? []
    : (await settingsAt(project.folder, `${start}versions.json`)).texts
  const onDisk = foldersIn(project.folder.at(`${start}versioned_docs`)).map(({ name }) =>
    name.replace('version-', ''),
  )
  const named = project.needed(options.get('lastVersion'), 'lastVersion').text ?? released[0] ?? 'current'
  // A last version that has no folder is one that the build copies from the current docs.
  const last = onDisk.includes(named) ? named : 'current'
  return ['current', ...new Set([...released, ...onDisk])].flatMap(
    (name): ContentFolder | AbsentDocs | [] => {
      const isCurrent = name === 'current'
      const folder = isCurrent
        ? project.pagesAt(path)
        : project.folder.at(`${start}versioned_docs/version-${name}`)
      const own = project.needed(options.get('versions', name, 'path'), 'versions').text
      const isUnreleased = isCurrent && last === named && options.get('includeCurrentVersion').flag === false
      // Docs that are not released yet are written for the address that they will have.
      const step = own ?? (name === last ? '' : isCurrent ? 'next' : name)
      if (isUnreleased && step === '') return []
      const prefix = asPrefix(current.prefix + step)
      if (!folder) return isCurrent && options.get('includeCurrentVersion').flag === false ? [] : { prefix }
      return {
        ...current,
        folder,
        prefix,
        translations: `${current.translations}/${isCurrent ? name : `version-${name}`}`,
        sidebars: isCurrent
          ? options.get('sidebarPath').text
          : `${start}versioned_sidebars/version-${name}-sidebars.json`,
      }
    },
  )
}

export async function contentsOf(
  project: Project,
  kind: ContentKind,
  options: Setting,
): Promise<(ContentFolder | AbsentDocs)[]> {
  const written = kind === 'docs' ? project.needed(options.get('path'), 'path') : options.get('path')
  const path = written.text ?? (kind === 'pages' ? 'src/pages' : kind)
  const route =
    project.needed(options.get('routeBasePath'), 'routeBasePath').text ?? (kind === 'pages' ? '' : kind)
  const id = options.get('id').text ?? 'default'
  const translations = `docusaurus-plugin-content-${kind}${id === 'default' ? '' : `-${id}`}`
  const content = { kind, prefix: asPrefix(route), translations, options }
  if (kind === 'docs') return versionsOf(project, options, content, path)
  const folder = project.folder.at(path)
  return folder ? [{ ...content, folder }] : []
}

const withoutNumbers = (path: string, { options }: ContentFolder, frontMatter: Setting): string =>
  options.get('numberPrefixParser').flag === false || frontMatter.get('parse_number_prefixes').flag === false
    ? path
    : path.replace(NUMBER_PREFIX, '')

/** How a sidebar names a page. */
export function idOf(path: string, content: ContentFolder, frontMatter: Setting): string {
  const { folder, name } = splitPath(withoutNumbers(withoutExtension(path), content, frontMatter))
  return folder + (frontMatter.get('id').text ?? name)
}

/** A page's address below its content's prefix. `path` is its source's, below the content's folder. */
export function routeOf(path: string, content: ContentFolder, frontMatter: Setting): string {
  const slug = frontMatter.get('slug').text
  const bare = withoutExtension(path)
  if (content.kind !== 'docs') {
    const [, before, date, text] = (content.kind === 'blog' && DATED.exec(bare)) || []
    const own = date ? `${date.replaceAll('-', '/')}/${before}${text}` : bare.replace(/(^|\/)index$/, '$1')
    return (slug ?? own).replace(/^\//, '')
  }
  const source = splitPath(bare)
  const { folder, name } = splitPath(idOf(path, content, frontMatter))
  const isIndex = ['index', 'readme', posix.basename(source.folder).toLowerCase()].includes(
    source.name.toLowerCase(),
  )
  if (isIndex && slug === undefined) return folder
  return posix.join(slug?.startsWith('/') ? '/' : `/${folder}`, slug ?? name).slice(1)
}
