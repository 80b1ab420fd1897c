import { posix } from 'node:path'
import type { Entry } from '../../workspace/entry.js'
import { textAt } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import { asPrefix, filesIn, globPattern, isInside } from '../site/addresses.js'
import type { Project } from '../site/project.js'

export interface Language {
  code: string
  /** What its addresses start with: nothing, or `/fr`. */
  prefix: string
  /** Its own settings over those of the site. */
  settings: Setting
}

/** A folder of the project or of a theme, and where it stands among Hugo's own. */
export interface Mount {
  folder: Entry
  /** Such as `content` or `static`. */
  component: string
  /** Below the component, with `/` at both ends. */
  prefix: string
  language: string | undefined
  /** Whether a file lies in the folder, and no pattern leaves it out. */
  holds(file: Entry): boolean
}

const COMPONENTS = ['content', 'static', 'assets', 'layouts']

const under = (key: string, value: Setting): Setting => new Setting({ fields: new Map([[key, value]]) })

/** The file at the top, with those of `config/_default` and `config/production`. Hugo ignores the case of keys. */
export async function readConfig(project: Project): Promise<Setting> {
  let config = project.config.startsWith('config/')
    ? Setting.absent
    : project.needed(await project.settings(), project.config)
  for (const file of ['_default', 'production'].flatMap((name) =>
    filesIn(project.folder.at(`config/${name}`)),
  )) {
    const [, key = '', language] = /^(\w+)(?:\.([\w-]+))?\.(?:toml|ya?ml|json)$/.exec(file.name) ?? []
    if (key === '' || /^(menus?|params)$/.test(key)) continue
    const own = project.needed(await project.settings(file.pathFrom(project.folder)), file.name)
    if (language) config = config.mergedWith(under('languages', under(language, own)))
    else config = config.mergedWith(/^(hugo|config)$/.test(key) || own.get(key).isSet ? own : under(key, own))
  }
  return config.inLowerCase()
}

/** The default language comes first. */
export function languagesOf(config: Setting): [Language, ...Language[]] {
  const main = config.get('defaultcontentlanguage').text?.toLowerCase() ?? 'en'
  const isInFolder = config.get('defaultcontentlanguageinsubdir').flag
  const languageOf = (code: string): Language => {
    const own = config.get('languages', code)
    // A language with a host of its own is at the top of that host.
    const isAtTop = code === main && (!isInFolder || own.get('baseurl').isSet)
    return { code, prefix: isAtTop ? '' : `/${code}`, settings: config.mergedWith(own) }
  }
  const others = config.get('languages').entries.filter(([code]) => code !== main)
  return [languageOf(main), ...others.map(([code]) => languageOf(code))]
}

/** The folders of its themes, and the names of those that are not among the files. */
export function themesOf({ folder }: Project, config: Setting): { themes: Entry[]; absent: string[] } {
  const imports = config.get('module', 'imports').items.flatMap((item) => item.get('path').texts)
  const names = [...config.get('theme').texts, ...imports]
  const [themes, absent]: [Entry[], string[]] = [[], []]
  for (const name of names) {
    const places = [config.get('themesdir').text ?? 'themes', '_vendor'].map((start) =>
      folder.at(`${start}/${name}`),
    )
    const theme = places.find((place) => place?.children.size) ?? themeAround(folder, name)
    if (theme) themes.push(theme)
    else if (!names.some((other) => name.startsWith(`${other}/`))) absent.push(name)
  }
  // A package's layouts may be mounted in place of a theme.
  for (const mount of config.get('module', 'mounts').items) {
    const source = mount.get('source').text ?? ''
    if (mount.get('target').text === 'layouts' && source.startsWith('node_modules/') && !folder.at(source))
      absent.push(source)
  }
  return { themes, absent }
}

/** A theme's own repository holds the site that shows it. */
function themeAround(folder: Entry, name: string): Entry | undefined {
  const declares = (place: Entry) =>
    /^module\s+(\S+)/m.exec(textAt(place, 'go.mod') ?? '')?.[1]?.includes(name) ??
    place.children.has('theme.toml')
  return folder.ancestors
    .flatMap((above) => [above, above.at('theme')])
    .find((place) => place?.children.has('layouts') && declares(place))
}

/** A single file that a mount puts among the content, and its path there. */
export function fileMountOf(folder: Entry, item: Setting): { file: Entry; path: string } | undefined {
  const file = folder.at(item.get('source').text ?? '')
  const [, path] = /^content(\/.+\.md)$/.exec(item.get('target').text ?? '') ?? []
  return file?.kind === 'file' && path ? { file, path } : undefined
}

/** The addresses under which a mount puts what is not read here: a static file, a module, or what a script brings. */
export function unseenMounts({ folder }: Project, config: Setting): string[] {
  const imported = config.get('module', 'imports').items.flatMap((item) => item.get('mounts').items)
  const absent = config
    .get('module', 'mounts')
    .items.filter(
      (item) => !folder.at(item.get('source').text ?? '')?.children.size && !fileMountOf(folder, item),
    )
  return [...imported, ...absent].flatMap((item) => {
    const [, below] =
      /^(?:content|static)(\/.+?)(?:\/_?index)?(?:\.md)?$/.exec(item.get('target').text ?? '') ?? []
    return below?.toLowerCase() ?? []
  })
}

/** The addresses of what git ignores among the content. Hugo spells them in lower case, so no pattern matches them. */
export function ignoredIn({ folder, prefix }: Mount): string[] {
  return folder.ancestors.flatMap((above) => {
    const start = `${folder.pathFrom(above)}/`
    return (textAt(above, '.gitignore') ?? '')
      .split('\n')
      .map((line) => line.trim().replace(/^\//, ''))
      .filter((line) => line.startsWith(start) && /[A-Z]/.test(line.slice(start.length)))
      .map(
        (line) =>
          prefix +
          line
            .slice(start.length)
            .replace(/(\/\**|\.md)$/, '')
            .toLowerCase(),
      )
  })
}

/**
 * With a folder of content for its main language and no setting that says so, a site has a part of its configuration
 * written by a script, or named on the command line. Each language is then taken to have its folder.
 */
export function withFoldersOfLanguages(project: Project, config: Setting): Setting {
  const languages = languagesOf(config)
  const isMounted = config
    .get('module', 'mounts')
    .items.some((item) => item.get('target').text?.startsWith('content'))
  const isPlaced = isMounted || languages.some(({ settings }) => settings.get('contentdir').isSet)
  if (isPlaced || languages.length === 1 || !project.folder.at(`content/${languages[0].code}`)) return config
  project.needed(Setting.unknown, 'contentDir')
  const folders = languages.map(({ code }) => [code, { contentdir: `content/${code}` }])
  return config.mergedWith(Setting.of({ languages: Object.fromEntries(folders) }))
}

/** The paths that a mount takes. In `files`, a pattern that starts with `! ` leaves out. */
function filterOf(item: Setting): (path: string) => boolean {
  const listed = item.get('files').texts
  const [taken = [], left = []] = [
    [...item.get('includefiles').texts, ...listed.filter((glob) => glob[0] !== '!')],
    [...item.get('excludefiles').texts, ...listed.flatMap((glob) => /^! *(.*)/.exec(glob)?.[1] ?? [])],
  ].map((globs) => globs.map(globPattern))
  return (path) =>
    (taken.length === 0 || taken.some((it) => it.test(path))) && !left.some((it) => it.test(path))
}

/** One module is the theme. Another may bring pages, unless the site says where its files go. */
export function mayImportPages(config: Setting, absent: string[]): boolean {
  const mounted = config.get('module', 'imports').items.filter((item) => item.get('mounts').isSet)
  const others = absent.filter((name) => !mounted.some((item) => item.get('path').text === name))
  return new Set(others.map((name) => name.split('/').at(-1))).size > 1
}

export function mountsOf(project: Project, config: Setting, languages: Language[], themes: Entry[]): Mount[] {
  const mount = (
    folder: Entry | undefined,
    target: string,
    language?: string,
    item = Setting.absent,
  ): Mount[] => {
    if (folder?.kind !== 'folder') return []
    const [component = '', ...below] = posix.normalize(target).split('/')
    const passes = filterOf(item)
    const holds = (file: Entry) => isInside(file, folder) && passes(file.pathFrom(folder))
    return [{ folder, component, prefix: asPrefix(below.join('/')), language, holds }]
  }
  const listed = config.get('module', 'mounts').items
  const own = listed.flatMap((item) => {
    const patterns = item.get('lang').or(item.get('sites', 'matrix', 'languages')).texts
    const codes = languages
      .map(({ code }) => code)
      .filter((code) => patterns.some((pattern) => globPattern(pattern.toLowerCase()).test(code)))
    return (codes.length > 0 ? codes : [undefined]).flatMap((code) =>
      mount(project.folder.at(item.get('source').text ?? ''), item.get('target').text ?? '', code, item),
    )
  })
  // One mount for a component takes the place of its usual folder.
  const usual = COMPONENTS.filter(
    (name) => !listed.some((item) => item.get('target').text?.startsWith(name)),
  ).flatMap((name) => {
    const key = `${name.replace(/(?<=t)s$/, '')}dir`
    const paths = config.get(key).isSet ? config.get(key).texts : [name]
    const byLanguage = languages.flatMap(({ code }) =>
      config.get('languages', code, key).texts.flatMap((path) => mount(project.folder.at(path), name, code)),
    )
    const isCovered = name === 'content' && config.get('languages', languages[0]?.code ?? '', key).isSet
    const find = (path: string) => (name === 'content' ? project.pagesAt(path) : project.folder.at(path))
    return [...byLanguage, ...(isCovered ? [] : paths.flatMap((path) => mount(find(path), name)))]
  })
  return [
    ...own,
    ...usual,
    ...themes.flatMap((theme) => COMPONENTS.flatMap((name) => mount(theme.at(name), name))),
  ]
}
