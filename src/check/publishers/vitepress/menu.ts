import type { Entry } from '../../workspace/entry.js'
import { bestOf, type Lookup } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import type { Setting } from '../settings/setting.js'
import { escapeForPattern } from '../site/addresses.js'
import type { Menu } from '../site/site.js'

/** The `link` of each item of a theme's menus, and the `base` that stands before it there. */
function linksIn(setting: Setting, base: string, found: Map<Setting, string[]>): void {
  const own = setting.get('base')
  if (own.isUnknown && setting.isTable) return
  const link = setting.get('link')
  if (link.text) found.set(link, [...(found.get(link) ?? []), own.text ?? base])
  for (const inner of [...setting.items, ...setting.entries.map(([, value]) => value)])
    linksIn(inner, own.text ?? base, found)
}

export function menuOf(config: Setting, at: (path: string) => Lookup): Menu {
  const found = new Map<Setting, string[]>()
  for (const locale of [config, ...config.get('locales').entries.map(([, value]) => value)])
    for (const key of ['nav', 'sidebar']) linksIn(locale.get('themeConfig', key), '', found)
  return {
    entries: [...found.keys()],
    locate({ href, path }) {
      const bases = [...found].flatMap(([{ text }, all]) => (text === href ? all : []))
      return bestOf(
        [...new Set(bases.length > 0 ? bases : [...found.values()].flat())].map((base) =>
          at(`/${base}${path}`),
        ) as [Lookup],
      )
    },
  }
}

/** The letters that a regular expression spells before its first gap. It is never run. */
const startOf = (pattern: string): string =>
  (/^(?:\\[^\w]|[\w/-])+/.exec(pattern.replace(/^\/\^?(\\\.\??)?/, ''))?.[0] ?? '').replaceAll('\\', '')

/**
 * Tells the addresses that the site says are not its own pages: those in `ignoreDeadLinks`, and those that a menu opens
 * with a `target`, which keeps the router away.
 */
export function excusedBy(config: Setting): (address: string) => boolean {
  const ignored = config.get('ignoreDeadLinks').items
  const opened = [...config.walk()].flatMap(([, item]) =>
    item.get('target').text ? item.get('link').texts : [],
  )
  const bare = (path: string) => path.replace(/^\.?\/|(\/|\/index|\.html|\.md)$/g, '')
  const whole = new Set([...ignored.flatMap(({ texts }) => texts), ...opened].map(bare))
  const pieces = ignored
    .flatMap(({ parts: { label } }) => (label?.startsWith('/') ? startOf(label) : []))
    .filter((piece) => /\w\w/.test(piece))
  return (address) => whole.has(bare(address)) || pieces.some((piece) => address.includes(piece))
}

/** Whether a page opens a link with a `target`, as in `[a](/play/){target="_self"}`. */
export const hasTarget = (href: string, page: Entry): boolean =>
  new RegExp(`${escapeForPattern(href)}(\\)\\{|["'] )[^<>{}]{0,200}target=`).test(readSettings(page))
