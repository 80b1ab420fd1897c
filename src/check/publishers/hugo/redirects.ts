// A site on Netlify often has a layout write its `_redirects`. The layout is not run, but most of its rules can be read.
import { escapeForPattern } from '../site/addresses.js'
import type { Sitemap } from '../site/sitemap.js'

const ACTION = /\{\{.*?(?:\}\}|$)/gs
const GAP = '\0'
/** The address that a rule starts with, or that is put together for one. */
const SOURCE = /^[ \t\0]*(\/\S*)[ \t]+(\S+)/gm
const FORMAT = /"(\/?[\w/.-]*%[-\d]*[sv][^"\s]*)"/g
const WORD = /(?<=")[\w./-]+(?=")/g
const REASON = "A layout writes a rule of the site's host that may answer the address"

const patternOf = (source: string, gap: string): RegExp =>
  new RegExp(
    `^${source
      .replace(/\/$/, '')
      .replace(/\/?\*|:\w+|./gs, (part) =>
        part === GAP
          ? gap
          : part.endsWith('*')
            ? '(?:.*)'
            : part.length > 1
              ? '[^/]+'
              : escapeForPattern(part),
      )}/?$`,
  )

/** A gap in a rule is taken to hold a word that the templates spell, or else any name if the rule spells a last one. */
export function addRedirects(map: Sitemap, templates: string): void {
  const words = [...new Set(templates.match(WORD))].map(escapeForPattern).join('|') || GAP
  const rules = Array.from(templates.replace(ACTION, GAP).matchAll(SOURCE), ([, from = '', to = '']) => ({
    from,
    to,
  }))
  for (const [, format = ''] of templates.matchAll(FORMAT))
    rules.push({ from: format.replace(/^\/?/, '/').replace(/%[-\d]*[sv]/g, GAP), to: GAP })
  for (const { from, to } of rules) {
    if (!/[\0*:]/.test(from) && !to.includes(GAP)) map.redirect(from.replace(/\/[^/.]+$/, '$&/'), to)
    else if (!/^\/?\*$/.test(from) && from.split(/[\0*]/).length <= 4)
      map.doubt(patternOf(from, /\0\/?\w+\/?\*?$/.test(from) ? '.*' : `(?:${words})`), REASON)
  }
}
