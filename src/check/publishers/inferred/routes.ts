// Tells from a site's links which folder each start of an address is served from.
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { isInside, namesFile } from '../site/addresses.js'
import { ENGLISH } from './languages.js'
import { isIntoMirror } from './mirrors.js'
import type { InferredRoute } from './route.js'

const PAGE_ENDING =
  /(\.html|\.en(-[A-Z]{2})?)?\.(mdx?|markdown|mdoc|svx|qmd|html?|cshtml|njk|liquid|webc|astro|marko|vto|vue|svelte|11ty\.c?js|[jt]sx)$/
/** One link that fits a folder may be chance. */
const FEWEST_LINKS = 2
/** So many are no chance, even if most others under the prefix lead elsewhere. */
export const BEYOND_CHANCE = 8
/** Among hundreds of names, such as those of a language's packages, this share is also that of some page. */
const SHARE_BY_CHANCE = 0.1

export const isPageFile = ({ name }: Entry): boolean => PAGE_ENDING.test(name)

/** The step that a name gives to an address. A group such as `(docs)` gives none, and a number or a date only sorts. */
const stepOf = (name: string): string[] =>
  /^\(.*\)$/.test(name)
    ? []
    : [name.replace(/^\d{4}-\d\d-\d\d-(?=.)|^\d+[-._](?=\D|\d[a-z]{2})(?!x$)|^\(\d+\)/, '')]

/** The steps of a page's address, from its path. Most generators agree on these. */
export function stepsOfPage(path: string): string[] {
  const names = path.replace(PAGE_ENDING, '').split('/').filter(Boolean).flatMap(stepOf)
  return /^(_?index|readme|\+?page)$/i.test(names.at(-1) ?? '') ? names.slice(0, -1) : names
}

/** The last step of the address of a page, or the name of another file without its extension. */
export const nameOf = (path: string): string => withoutExtension(stepsOfPage(path).at(-1) ?? '').toLowerCase()

/** `2024-05-01-name` may be served as `2024/05/01/name`. */
export const withDateAsFolders = (path: string): string =>
  path.replace(/(?<=^|\/)(\d{4})-(\d\d)-(\d\d)-/, '$1/$2/$3/')

const stepsOfLink = (address: string): string[] =>
  namesFile(address) ? address.split('/').filter(Boolean) : stepsOfPage(address)

/** Each way to cut an address into a prefix and the path of a file below a folder. */
function routesFor(address: string, byLastStep: Map<string, Entry[]>): Omit<InferredRoute, 'isGiven'>[] {
  const steps = stepsOfLink(address)
  const hasPages = !namesFile(address)
  return (byLastStep.get(steps.at(-1)?.toLowerCase() ?? '') ?? []).flatMap((file) =>
    file.ancestors.flatMap((folder) => {
      const path = file.pathFrom(folder)
      const own = hasPages ? stepsOfPage(path) : path.split('/')
      const fits =
        own.length <= steps.length &&
        own.every((step, at) => [step, step.toLowerCase()].includes(steps.at(at - own.length) as string))
      // A number in the prefix sorts nothing, as in `/docs/4.x/`.
      const before = address
        .split('/')
        .filter(Boolean)
        .slice(0, steps.length - own.length)
      return fits ? { prefix: ['', ...before, ''].join('/'), folder, hasPages } : []
    }),
  )
}

/** Translations and versions have the same pages. Then the folder that the prefix names is meant, or the English one. */
function kinship({ prefix, folder }: InferredRoute): number {
  const names = folder.pathFrom(folder.root).split('/')
  return (
    2 * names.filter((name) => prefix.includes(`/${name}/`)).length +
    Number(names.some((name) => ENGLISH.test(name)))
  )
}

export const isWithin = (inner: Entry, outer: Entry): boolean => inner === outer || isInside(inner, outer)

const VERSION = /(?<=\/)v?\d+(\.[\dx]+)*(?=\/)/

/** Whether a route leads to today's pages from the address of an older version, which has the same names. */
export function isOfOtherVersion({ prefix, folder }: InferredRoute, likelier: InferredRoute[]): boolean {
  const version = VERSION.exec(prefix)?.[0]
  if (!version || folder.pathFrom(folder.root).includes(version)) return false
  return likelier.some(
    (other) => other.hasPages && (isWithin(folder, other.folder) || isWithin(other.folder, folder)),
  )
}

/** Whether a route's prefix has the name of a folder that is gone, and its own folder does not. */
function bridgesLoss({ prefix, folder }: InferredRoute, lostSteps: Set<string>): boolean {
  const own = folder.pathFrom(folder.root).split('/').map(nameOf)
  return prefix
    .split('/')
    .map(nameOf)
    .some((step) => lostSteps.has(step) && !own.includes(step))
}

/** The routes by which most of the addresses under a prefix lead to these files. */
export function inferRoutes(
  addresses: string[],
  files: Entry[],
  lostSteps?: () => Set<string>,
): InferredRoute[] {
  const byLastStep = new Map<string, Entry[]>()
  for (const file of files) {
    const step =
      (isPageFile(file)
        ? stepsOfPage(`${file.parent?.name}/${file.name}`).at(-1)
        : file.name
      )?.toLowerCase() ?? ''
    byLastStep
      .set(step, byLastStep.get(step) ?? [])
      .get(step)
      ?.push(file)
  }
  const candidates = new Map<string, { route: InferredRoute; reached: Set<string> }>()
  for (const address of addresses)
    for (const route of routesFor(address, byLastStep)) {
      const key = `${route.hasPages} ${route.prefix} ${route.folder.path}`
      const candidate = candidates.get(key) ?? { route: { ...route, isGiven: false }, reached: new Set() }
      candidates.set(key, candidate)
      candidate.reached.add(address)
    }

  // Of two routes that reach as many, the one with the longer prefix claims less.
  const likeliest = [...candidates.values()].sort(
    (a, b) =>
      b.reached.size - a.reached.size ||
      b.route.prefix.length - a.route.prefix.length ||
      kinship(b.route) - kinship(a.route),
  )
  const open = new Set(addresses)
  const routes: InferredRoute[] = []
  for (const { route, reached } of likeliest) {
    const gained = [...reached].filter((address) => open.has(address))
    if (gained.length < FEWEST_LINKS) continue
    const under = [...open].filter(
      (address) => `${address}/`.startsWith(route.prefix) && namesFile(address) !== route.hasPages,
    )
    // A few names of pages that have their addresses may come up under another prefix by chance.
    const isSecond =
      route.hasPages && routes.some((other) => other.hasPages && isWithin(route.folder, other.folder))
    const isNamed = route.prefix.endsWith(`/${nameOf(route.folder.name)}/`)
    const isMost = gained.length * 2 > under.length
    if (gained.length < BEYOND_CHANCE && !isNamed && (isSecond || !isMost)) continue
    if (!isNamed && gained.length < SHARE_BY_CHANCE * under.length) continue
    if ((route.hasPages && isIntoMirror(route)) || (lostSteps && bridgesLoss(route, lostSteps()))) continue
    routes.push(route)
    for (const address of gained) open.delete(address)
  }
  return routes
}
