// What a plugin that is not known could do, and nothing more.

import { once } from '../../../documents/once.js'
import { lettersOf, wordsOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import type { Scanned } from '../scanned.js'
import type { Setting } from '../settings/setting.js'
import { codeOf, importedFile } from './own-code.js'
import type { Project } from './project.js'
import type { Addition } from './site.js'
import { BY_A_PLUGIN, type Sitemap } from './sitemap.js'

export interface Plugin {
  name: string
  options: Setting
  /** The paths from the project's folder of the scripts that it is written in, if those are in the repository. */
  scripts?: string[]
}

interface Doubt {
  reason: string
  affects(id: string): boolean
  isOfRule?: boolean
}

/** Stands for an entry of a list of plugins whose name only running the configuration would tell. */
export const UNNAMED = 'one without a name'
const MARKDOWN_LINK =
  /\[[^[\]]*\](\([^()]*\)|\[[^[\]]*\])|\]\([^()]*\)|^ *\[[^\]]+\]:.*|\b(href|to)=("[^"]*"|'[^']*')/gm
const OWN_SYNTAX = /[{[<@]|::|^\W*[!?=+]{3}/
/** What these do is in their names: they count visitors, change the look, tune the bundler, or write text for models. */
const ADDS_NO_PAGE =
  /llms|analytics|umami|posthog|plausible|matomo|fathom|hotjar|clarity|segment|sentry|gtag|gtm|tailwind|postcss|less$|webpack|polyfill|dotenv|copy-?(page|button)|page-actions|giscus|zoom|compress|cookie/i
const MAKES_PAGES =
  /addRoute|injectRoute|addIntegration|(write|output|copy)(File|Sync)|\b(cp|cpSync|copy|exec|execSync|spawn)\(|(?:from|require\()\s*['"](?!\.)[^'"]*(plugin|preset|docusaurus-|starlight-)/
const NAMED_FOR_LINKS = /(?<!external-|auto)links?\b(?!-validator)|\b(urls?|href|base|paths?)\b/i
const SETS_TARGETS =
  /\.(url|href)\s*=(?!=)|(attrSet|setProperty)\([^)]*['"](href|url)['"]|normalizeLink\s*=|hrefAttr/
const NAMED_FOR_HEADINGS = /slug|anchor|head|\bids?\b|toc|smart|emoji|typograph|attr|preset/i
const WORKS_ON_HEADINGS = /slug|heading|\bh[1-6]\b|-anchor|smartypants|-emoji|\.md\b.{0,200}\.replace\(/i
/** A short text in quotes, or a heading in Markdown. */
const SPELLED = /(?=['"`>]([^'"`<>\n]{2,60})['"`<])|## ([^'"`\\\n]+)/g
const NAMED_MARKDOWN = /(?<![\w./@-])[\w./@-]+\.mdx?\b/g
/** A line that is a Markdown file's path among marks, as `{!a.md!}` and `!!!include(a.md)!!!` are, takes that file in. */
export const LONE_PATH =
  /^[ \t]*[{!@:+%]+(?![^\n]{0,40}(?:ref|link)\b|\[)[ \w:]{0,20}?[ ("'=]*(?<![\w./@-])([\w./@-]{1,200}\.mdx?)[^\w\n]{0,20}$/

/** The scripts that a value is named by, or whose functions it holds. */
export const scriptsOf = (value: Setting): string[] =>
  (value.call
    ? [value.call.module]
    : [value.text, ...[...value.walk()].map(([, { parts }]) => parts.label)]
  ).flatMap((path) => (path?.startsWith('.') ? path : []))

/** The text of those plugins that are in the repository. */
export const codeOfPlugins = ({ folder }: Project, plugins: Plugin[]): string =>
  codeOf(
    plugins
      .flatMap(({ scripts = [] }) => scripts)
      .flatMap((path) => importedFile(path, folder, folder) ?? []),
    folder,
  )

/** Those that could add a page, as far as their names and their code tell. */
export const makersOfPages = (project: Project, plugins: Plugin[]): Plugin[] =>
  plugins.filter((plugin) => {
    const code = codeOfPlugins(project, [plugin])
    return code ? MAKES_PAGES.test(code) : !ADDS_NO_PAGE.test(plugin.name)
  })

/** A package may leave its work to a function among its options. */
const withCallbacks = (plugin: Plugin): Plugin => ({
  ...plugin,
  scripts: [...(plugin.scripts ?? []), ...scriptsOf(plugin.options)],
})

/** Tells whether one of these plugins gives links other targets, by its name or by its code. */
export const mayRewriteLinks = (project: Project, plugins: Plugin[]): (() => boolean) =>
  once(
    () =>
      plugins.some(({ name, scripts }) => !scripts?.length && NAMED_FOR_LINKS.test(name)) ||
      SETS_TARGETS.test(codeOfPlugins(project, plugins.map(withCallbacks))),
  )

/** The plugins of a program's list: `'name'`, `['name', options]`, `name(options)`, or an import. */
export function pluginsIn(list: Setting): Plugin[] {
  const plugins = list.items
    .flatMap(({ choices }) => choices)
    .flatMap((item) => {
      if (!item.isSet || item.flag === false) return []
      const [head = item, options = item.call?.args[0] ?? item.get('')] = item.items
      const scripts = scriptsOf(head)
      const name =
        head.text || head.call?.module || head.call?.name || head.parts.label || head.get('name').text
      return { name: name ?? scripts[0] ?? UNNAMED, options, scripts }
    })
  return list.isOpen ? [...plugins, { name: UNNAMED, options: list.get('') }] : plugins
}

/**
 * A plugin may add pages. They are taken to lie where no source does, or in a folder that its name or options
 * speak of. So a missing page among the sources is still missing.
 */
export function mayAddPages(project: Project, plugins: Plugin[]): (sitemap: Sitemap) => void {
  if (plugins.length === 0) return () => {}
  project.unknownPlugins(plugins.map(({ name }) => name))
  const named = new Set(
    plugins.flatMap(({ name, options }) => [
      ...wordsOf(name).flatMap((word) => [word, word.replace(/s$/, '')]),
      ...[...options.walk()].flatMap(([key, { text }]) =>
        /out|base|route|dir|path|dest/i.test(key) && text ? text.split('/').filter(Boolean).slice(-1) : [],
      ),
    ]),
  )
  named.delete('docs')
  return (sitemap) =>
    sitemap.doubt(
      (address) => !sitemap.isAmongSources(address) || address.split('/').some((step) => named.has(step)),
      BY_A_PLUGIN,
    )
}

/** A name between marks at the end of a heading, as in `||id||`. Empty if there is none. */
export const markedIdIn = (heading: string): string =>
  /\s[^\w\s]{2,3}([\w-]+)[^\w\s]{1,3}$/.exec(heading)?.[1] ?? ''

/** Another rule for ids keeps a heading's letters, at least its ASCII ones, or a name that it marks. */
export function bySomeRule({ outline }: Scanned, reason: string): Doubt {
  const spellings = outline.headings.flatMap(({ text }) => [
    text,
    text.replace(/[^ -~]/g, ''),
    markedIdIn(text),
  ])
  const letters = new Set(spellings.filter(Boolean).map(lettersOf))
  return {
    reason,
    isOfRule: true,
    affects: (id) => [id, id.replace(/[-_]\d+$/, '')].some((stem) => letters.has(lettersOf(stem))),
  }
}

/** An id that is made from a page's own syntax has its words in one line, as `listing-1` has in `<Listing n="1">`. */
export function byOwnSyntax(page: Scanned, reason: string): Doubt {
  const lines = page.words
    .replace(MARKDOWN_LINK, '')
    .split('\n')
    .filter((line) => OWN_SYNTAX.test(line))
    .map((line) => new Set(wordsOf(line)))
  return { reason, affects: (id) => lines.some((words) => wordsOf(id).every((word) => words.has(word))) }
}

/** What the Markdown files add that a page names in syntax of its own, as in `::include{file=a.md}`. */
function namedBy({ words }: Scanned, file: Entry, project: Entry): Addition[] {
  const lines = words
    .replace(MARKDOWN_LINK, '')
    .split('\n')
    .filter((line) => OWN_SYNTAX.test(line))
  const fileAt = (path: string) =>
    [...file.ancestors, project].map((start) => start.at(path.replace(/^@(site)?/, ''))).find(Boolean)
  return lines.flatMap((line) =>
    (line.match(NAMED_MARKDOWN) ?? []).flatMap((path): Addition | [] => {
      const markdown = fileAt(path)
      if (markdown) return { markdown }
      return LONE_PATH.test(line) ? { reason: 'The page includes a file that is not here' } : []
    }),
  )
}

/** A plugin for Markdown may give headings other ids, make ids from syntax of its own, and add what its code spells. */
export function mayAddIds(project: Project, plugins: Plugin[]): (page: Scanned, file?: Entry) => Addition[] {
  if (plugins.length === 0) return () => []
  project.unknownPlugins(plugins.map(({ name }) => name))
  const reason = 'A plugin that is not known may make the id'
  const isForHeadings = once(
    () =>
      plugins.some(({ name }) => NAMED_FOR_HEADINGS.test(name)) ||
      WORKS_ON_HEADINGS.test(codeOfPlugins(project, plugins)),
  )
  // Only the plugins of a program's configuration have `scripts`, and only their names are known to rule it out.
  const changesIds = once(
    () =>
      plugins.some(({ name, scripts }) => !scripts || name === UNNAMED) ||
      isForHeadings() ||
      mayRewriteLinks(project, plugins)(),
  )
  const spelled = once(
    () =>
      new Set(
        Array.from(codeOfPlugins(project, plugins).matchAll(SPELLED), ([, text, heading]) =>
          lettersOf(text ?? heading ?? ''),
        ),
      ),
  )
  return (page, file) => [
    ...(changesIds() ? [{ ...bySomeRule(page, reason), isOfRule: isForHeadings() }] : []),
    byOwnSyntax(page, reason),
    { reason, affects: (id) => spelled().has(lettersOf(id)) },
    ...(file ? namedBy(page, file, project.folder) : []),
  ]
}

/** The functions under these keys of a table, as plugins. */
export const hooksIn = (table: Setting, name: string, keys: string[]): Plugin[] =>
  table.entries
    .filter(([key, hook]) => keys.includes(key) && hook.isSet)
    .map(([key, hook]) => ({ name: `${name}.${key}`, options: hook.get(''), scripts: scriptsOf(hook) }))
