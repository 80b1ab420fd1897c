import { posix } from 'node:path'
import { textAt } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import type { Plugin } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { MkdocsOptions } from './reading.js'

/** Those of the extensions that Zensical turns on by itself that bear on ids. */
const OF_ZENSICAL = Setting.of({ markdown_extensions: ['attr_list', 'pymdownx.emoji'] })
const NOT_HERE = new Setting({ fields: new Map(), isOpen: true })

/** A configuration with those that it inherits from, and the path of the nearest of them. With `isPart`, another project builds it. */
export async function readConfig(
  project: Project,
): Promise<{ config: Setting; parent: string | undefined; isPart: boolean }> {
  const paths = new Set([project.config])
  let config = Setting.absent
  for (const path of paths) {
    // A script may write the file, or it may be private.
    const written =
      path === project.config || project.folder.at(path) ? await project.settings(path) : NOT_HERE
    const own = path.endsWith('.toml') ? written.get('project').or(written) : written
    config = own.mergedWith(config)
    const parent = own.get('INHERIT').text
    if (parent) paths.add(posix.join(posix.dirname(path), parent))
  }
  if (project.config === 'zensical.toml' && !config.get('markdown_extensions').isSet)
    config = config.mergedWith(OF_ZENSICAL)
  // The monorepo plugin builds the pages with the extensions of the whole.
  const { ancestors } = project.folder
  const depth = ancestors.findIndex((above) => textAt(above, 'mkdocs.yml')?.includes('monorepo')) + 1
  if (depth > 0) {
    const whole = await project.settings(`${'../'.repeat(depth)}mkdocs.yml`)
    const shared = whole.entries.filter(([key]) =>
      /^(markdown_extensions|plugins|use_directory_urls)$/.test(key),
    )
    config = config.mergedWith(new Setting({ fields: new Map(shared) }))
  }
  // That plugin takes a part's name for its address, wherever the whole lies.
  const isNamedAsPart = /^[\w.-]+(\/[\w.-]+)+$/.test(config.get('site_name').text ?? '')
  return { config, parent: [...paths][1], isPart: depth > 0 || isNamedAsPart }
}

/** `!ENV [NAME, default]` has its last item for a value where the variable is not set. */
export function withDefault(setting: Setting): Setting {
  const items = setting.call?.name === '!ENV' ? (setting.call.args[0]?.items ?? []) : []
  return items.length > 1 ? (items.at(-1) as Setting) : setting
}

/** Plugins and extensions are a list of names and of tables with one key, or one table. */
export function namedIn(list: Setting): Plugin[] {
  if (list.isUnknown) return [{ name: 'those that cannot be read', options: Setting.absent }]
  return [list, ...list.items]
    .flatMap((item): [string, Setting][] => (item.text ? [[item.text, Setting.absent]] : item.entries))
    .flatMap(([name, options]): [string, Setting][] =>
      // In TOML, the dot of `pymdownx.snippets` makes a table.
      name === 'pymdownx' ? options.entries.map(([own, it]) => [`${name}.${own}`, it]) : [[name, options]],
    )
    .map(([name, options]) => ({ name: name.replace(/^(material\/|markdown\.extensions\.)/, ''), options }))
}

/** Nothing for a function that is not known. */
export function slugifyOf(setting: Setting): MkdocsOptions['slugify'] {
  if (!setting.isSet) return 'ascii'
  const name = setting.parts.label ?? setting.text ?? ''
  const keywords = setting.call?.args[0]?.get('kwds') ?? Setting.absent
  if (name.endsWith('toc.slugify')) return 'ascii'
  if (name.endsWith('toc.slugify_unicode')) return 'unicode'
  if (name.endsWith('pymdownx.slugs.uslugify')) return 'pymdownx'
  if (!name.endsWith('pymdownx.slugs.slugify') || keywords.entries.some(([key]) => key !== 'case'))
    return undefined
  return { lower: 'pymdownx' as const, none: 'pymdownx-cased' as const }[keywords.get('case').text ?? 'none']
}
