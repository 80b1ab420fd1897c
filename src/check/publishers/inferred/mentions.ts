// The programs and data of a site are never run. What they spell out may be a page or an id that no source shows.
import { once } from '../../../documents/once.js'
import { groupBy } from '../../group-by.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { endAlike } from '../site/addresses.js'
import { isSlipOf } from '../site/slips.js'
import { writtenIds } from '../site/templates.js'
import { BEYOND_CHANCE } from './routes.js'
import type { SiteFolder } from './signs.js'

const MARKUP = /\.([jt]sx|vue|svelte|astro|marko|njk|liquid|webc|ejs|hbs|vto|html)$/
const AROUND_PAGES = /layout|theme|template|_includes|partials|footer/i
const HEADING = /(?<=<h[2-6]>)[\w ]+(?=<)/g
const PROGRAM = /(?<![.-](lock|min|test|spec|d))\.([cm]?[jt]s|json|ya?ml|toml|conf)$/
/** Where no configuration bounds a site, these names tell its programs from the rest of a repository. */
const OF_A_SITE =
  /rout|redirect|nav|menu|sidebar|config|layout|theme|site|www|docs?\b|app\b|pages?\b|component/i
/** A path from the top that stands alone, or any path as the value of a key that names a route. */
const PATH =
  /(?<=["'`\s])(\/[\w./-]+)(?=["'`\s#?:])|\b(?:path|slug|route|permalink|url|from|source|to)["']?\s*[:=]\s*["'`]?([\w./-]+)(?=["'`\n\r])/g

const stepsIn = (path: string): string[] =>
  path
    .replace(/(\/index)?\.html$/, '')
    .split('/')
    .filter((step) => !/^\.*$/.test(step))

/** Nothing is read until a link is about to be reported. */
export function mentionsIn({ folder, sign }: SiteFolder, files: Entry[]) {
  const ofSite = once(() => files.filter((file) => sign || OF_A_SITE.test(file.pathFrom(folder))))
  const markup = () =>
    ofSite().filter((file) => MARKUP.test(file.name) && AROUND_PAGES.test(file.pathFrom(folder)))
  const ids = once(() => new Set(markup().flatMap(writtenIds)))
  const headings = once(
    () => new Set(markup().flatMap((file) => readSettings(file).match(HEADING)?.map(lettersOf) ?? [])),
  )
  const paths = once(() => {
    const spelled = ofSite()
      .filter(({ name }) => PROGRAM.test(name))
      .flatMap((file) => Array.from(readSettings(file).matchAll(PATH), ([, whole, value]) => whole ?? value))
    return Array.from(new Set(spelled), (path) => stepsIn(path as string))
  })
  const byName = once(() => groupBy(paths(), (steps) => steps.at(-1)))
  const byFolder = once(() => groupBy(paths(), (steps) => steps.at(-2)))
  return {
    /** A router names only the end of an address, and a relative link does too. */
    hasPath(path: string): boolean {
      const steps = stepsIn(path)
      return (byName().get(steps.at(-1)) ?? []).some((other) => steps.length > 0 && endAlike(steps, other))
    },
    /** Whether the programs list the pages of a folder, and the name is nearly one of those. */
    isSlip(path: string): boolean {
      const steps = stepsIn(path)
      const folder = steps.slice(0, -1)
      const beside = folder.length > 0 ? (byFolder().get(folder.at(-1)) ?? []) : []
      const names = beside.flatMap((other) => (endAlike(folder, other.slice(0, -1)) ? other.slice(-1) : []))
      return names.length >= BEYOND_CHANCE && isSlipOf(steps.at(-1) as string, names)
    },
    isInLayout: (id: string): boolean => ids().has(id) || headings().has(lettersOf(id)),
  }
}
