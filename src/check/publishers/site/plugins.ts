// What a plugin that is not known could do, and nothing more.
import type { Scanned } from '../scanned.js'
import type { Setting } from '../settings/setting.js'
import type { Project } from './project.js'
import type { Addition } from './site.js'
import type { Sitemap } from './sitemap.js'

export interface Plugin {
  name: string
  options: Setting
}

interface Doubt {
  reason: string
  affects(id: string): boolean
}

/** Stands for an entry of a list of plugins whose name only running the configuration would tell. */
const UNNAMED = 'one without a name'
const MARKDOWN_LINK =
  /\[[^[\]]*\](\([^()]*\)|\[[^[\]]*\])|\]\([^()]*\)|^ *\[[^\]]+\]:.*|\b(href|to)=("[^"]*"|'[^']*')/gm
const OWN_SYNTAX = /[{[<@]|::|^\W*[!?=+]{3}/

export const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** What is left of a heading under any rule for ids. */
export const lettersOf = (text: string): string => wordsOf(text).join('')

/** The plugins of a program's list: `'name'`, `['name', options]`, `name(options)`, or an import. */
export function pluginsIn(list: Setting): Plugin[] {
  const plugins = list.items
    .flatMap(({ choices }) => choices)
    .flatMap((item) => {
      if (!item.isSet || item.flag === false) return []
      const [head = item, options = item.call?.args[0] ?? item.get('')] = item.items
      const name =
        head.text || head.call?.module || head.call?.name || head.parts.label || head.get('name').text
      return { name: name ?? UNNAMED, options }
    })
  return list.isOpen ? [...plugins, { name: UNNAMED, options: list.get('') }] : plugins
}

const listed = (plugins: Plugin[]): string => [...new Set(plugins.map(({ name }) => name))].join(', ')

/**
 * A plugin may add pages. They are taken to lie where no source does, or in a folder that its name or options
 * speak of. So a missing page among the sources is still missing.
 */
export function mayAddPages(project: Project, plugins: Plugin[]): (sitemap: Sitemap) => void {
  if (plugins.length === 0) return () => {}
  project.notice(`plugins that are not known may add pages where no source is: ${listed(plugins)}`)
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
      'A plugin that is not known may make the page',
    )
}

/** Another rule for ids keeps a heading's letters, or at least its ASCII ones. */
export function bySomeRule({ outline }: Scanned, reason: string): Doubt {
  const spellings = outline.headings.flatMap(({ text }) => [text, text.replace(/[^ -~]/g, '')])
  const letters = new Set(spellings.map(lettersOf))
  return {
    reason,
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

/** A plugin for Markdown may give headings other ids, and make ids from syntax of its own. */
export function mayAddIds(project: Project, plugins: Plugin[]): (page: Scanned) => Addition[] {
  if (plugins.length === 0) return () => []
  project.notice(`plugins that are not known may make ids from a page's text: ${listed(plugins)}`)
  const reason = 'A plugin that is not known may make the id'
  return (page) => [bySomeRule(page, reason), byOwnSyntax(page, reason)]
}
