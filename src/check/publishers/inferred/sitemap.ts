import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { type Redirect, redirectOf } from '../hosts/redirects.js'
import type { FrontMatterReader } from '../settings/files.js'
import { dynamicRoute, filesIn, isMarkdown, namesFile, splitPath } from '../site/addresses.js'
import { Sitemap } from '../site/sitemap.js'
import type { InferredRoute } from './route.js'
import { isPageFile, stepsOfPage, withDateAsFolders } from './routes.js'
import { isDocsify, OF_PROGRAMS, type SiteFolder } from './signs.js'
import type { Study } from './study.js'

export const FRONT_MATTER_KEYS = [
  'slug',
  'permalink',
  'url',
  'path',
  'route',
  'aliases',
  'alias',
  'redirect_from',
  'redirectFrom',
  'oldUrl',
]
/** Where frameworks keep the files that they copy. */
const COPIED = ['public', 'static', '.vuepress/public']
const MAY_REDIRECT =
  /redirect|^(next|nuxt|astro|vocs)\.config\.|^(gatsby-node|middleware|proxy)\.|^(docs|mint|firebase)\.json$|^\.gitbook\.yaml$/i
const SETTINGS = /\.([cm]?[jt]s|jsonc?|ya?ml|toml|txt|csv|conf)$/
const ODD_NAME = /^(?=.*[a-z])[^[]*[^\w.[\]-]/i
/** The address of pages that a template makes from data, under a folder that is written out. */
const PARTLY_FILLED_IN = /^\/?\w[^{]*\{[{%]/
const TEMPLATE = /\.(njk|liquid|webc|html)$/
const API_FOLDER = /(?<="directory": ")[^"]+/g
const SPELLED_REDIRECT =
  /\b(?:source|from)["']?:\s*["'](\/[^\s"']+)["'],\s*["']?(?:destination|to)["']?:\s*["']((?:\/|https:)[^\s"']*)["']/g
/** Not the target of a redirect, which follows its key or the old address. */
const QUOTED_ADDRESS =
  /(?<!(?:\b(?:destination|to)["']?|["']\/[^\s"']{0,200}["']):\s{0,40})["'`](\/[^\s"'`$]+)["'`]/g

/** Whether more links spell the capitals in the names of pages than leave them out. */
function keepsCapitals({ prefix, folder }: InferredRoute, pages: Entry[], linked: Set<string>): boolean {
  const own = pages
    .map((file) => prefix + stepsOfPage(file.pathFrom(folder)).join('/'))
    .filter((address) => address !== address.toLowerCase())
  const countOf = (addresses: string[]) => addresses.filter((address) => linked.has(address)).length
  return countOf(own) > countOf(own.map((address) => address.toLowerCase()))
}

function addPages(
  map: Sitemap,
  route: InferredRoute,
  linked: Set<string>,
  frontMatterOf: FrontMatterReader,
): void {
  const { prefix, folder } = route
  const pages = filesIn(folder).filter(isPageFile)
  const mayLower = !keepsCapitals(route, pages, linked)
  for (const file of pages) {
    const path = file.pathFrom(folder)
    const steps = stepsOfPage(path)
    const address = prefix + steps.map((step) => `${step}/`).join('')
    map.page(address, file)
    // Generators differ in whether they keep numbers and capitals.
    const whole = `${prefix}${path.replace(/\.\w+$/, '')}/`
    if (mayLower) map.alias(address.toLowerCase(), file)
    for (const other of [whole, withDateAsFolders(whole)]) map.alias(other, file)
    // `a.html` is built from `a.md`, also if `a/index.md` has the address `a/`.
    if (file.parent?.children.has(withoutExtension(file.name))) map.alias(`${whole.slice(0, -1)}.html`, file)
    // Eleventy takes a page that is named as its folder for the folder's index.
    if (steps.length > 1 && steps.at(-1) === steps.at(-2)) map.alias(address.replace(/[^/]+\/$/, ''), file)
    // Each has its own way with a space or a sign in a name, as in `$fetch`.
    const name = steps.at(-1) ?? ''
    if (ODD_NAME.test(name)) {
      const [start, letters] = [address.slice(0, -name.length - 1), lettersOf(name)]
      map.doubt(
        (asked) => asked.startsWith(start) && lettersOf(asked).endsWith(letters),
        "The generator may respell a file's name",
      )
    }
    if (isMarkdown(file) || TEMPLATE.test(file.name))
      addOwnAddresses(map, file, ['/', prefix, address.replace(/[^/]+\/$/, '')], frontMatterOf)
  }
}

/** The addresses that a page's front matter gives it. Generators differ in where those start. */
function addOwnAddresses(
  map: Sitemap,
  file: Entry,
  starts: string[],
  frontMatterOf: FrontMatterReader,
): void {
  for (const own of FRONT_MATTER_KEYS.flatMap((key) => frontMatterOf(file).get(key).texts)) {
    const bare = own.replace(/^\/|\/$|\/?index\.html$|\.html$/g, '')
    if (PARTLY_FILLED_IN.test(own))
      map.doubt(
        dynamicRoute(`/${bare.replace(/\{[{%].{0,500}[%}]\}/, '[...]')}`),
        'A template may make the page',
      )
    else if (namesFile(own)) map.generated(`/${bare}`)
    for (const start of starts) map.alias(`${start}${bare}/`.replace('//', '/'), file)
  }
}

const redirectingPrograms = (scope: Entry): Entry[] =>
  [scope, scope.at('src'), scope.at('config')]
    .flatMap((folder) => [...(folder?.children.values() ?? [])])
    .filter(({ name, kind }) => kind === 'file' && SETTINGS.test(name) && MAY_REDIRECT.test(name))

/** The redirects that a configuration spells out, as those of Next and Mintlify do. */
export const redirectsOfPrograms = (scope: Entry): Redirect[] =>
  redirectingPrograms(scope)
    .flatMap((file) => [...readSettings(file).matchAll(SPELLED_REDIRECT)])
    .flatMap(([, from = '', to]) => redirectOf(from, to))
    .filter(({ pattern }) => !pattern.test('/\0'))

/** What is likely to be built from these routes, and from the Markdown that gives its own addresses. */
export function sitemapOf(
  { folder: scope, sign }: SiteFolder,
  routes: InferredRoute[],
  study: Study,
  frontMatterOf: FrontMatterReader,
): Sitemap {
  const map = new Sitemap(scope, { base: '/' })
  const linked = new Set(study.addresses)
  for (const route of routes) {
    if (route.hasPages) addPages(map, route, linked, frontMatterOf)
    map.serve(route.prefix, route.folder)
  }
  const pages = routes.flatMap(({ folder, hasPages }) => (hasPages ? filesIn(folder).filter(isMarkdown) : []))
  const isRouted = new Set(pages)
  for (const file of study.pages) if (!isRouted.has(file)) addOwnAddresses(map, file, ['/'], frontMatterOf)
  for (const folder of OF_PROGRAMS.flatMap((path) => scope.at(path) ?? [])) {
    const catchesAll = [...folder.children.keys()].some((name) => /^\[+\.\.\./.test(name))
    for (const file of filesIn(folder).filter(isPageFile)) {
      const address = ['', ...stepsOfPage(file.pathFrom(folder)), ''].join('/')
      map.alias(address, file)
      if (!address.includes('[') || address.startsWith('/[')) continue
      // A route with a parameter serves the sources that fit it. If none does, or if a route for every address
      // serves them already, its pages come from elsewhere.
      const pattern = dynamicRoute(address)
      const served = pages.filter((page) => map.addressesOf(page).some((own) => pattern.test(own)))
      if (served.length < 2 || (catchesAll && !address.includes('...')))
        map.doubt(
          (asked) => !namesFile(asked) && pattern.test(asked),
          'A program of the site may make the page',
        )
    }
  }
  for (const path of COPIED) map.serve('/', scope.at(path))

  const settings = sign ? readSettings(scope.at(sign) as Entry) : ''
  map.doubt(
    (address) => namesFile(address) && settings.includes(splitPath(address).name),
    "The generator's configuration names the file, and may copy it",
  )

  if (settings.includes('"openapi"'))
    for (const folder of ['api-reference', ...(settings.match(API_FOLDER) ?? [])])
      map.doubt(
        (address) => address.startsWith(`/${folder}/`),
        'Mintlify may make the page from an OpenAPI document',
      )

  // A program is not run, but an address that it spells out may be one that it redirects.
  const addresses = pages.flatMap((page) => map.addressesOf(page))
  const shell = isDocsify(sign) ? scope.children.get('index.html') : undefined
  const patterns = [...redirectingPrograms(scope), ...(shell ? [shell] : [])]
    .flatMap((file) => [...readSettings(file).matchAll(QUOTED_ADDRESS)])
    .flatMap(([, from = '']) => redirectOf(from, undefined))
    // A pattern for many addresses that has pages among them is there for another purpose.
    .filter(({ names, pattern }) => names.length === 0 || !addresses.some((address) => pattern.test(address)))
    .filter(({ pattern }) => !routes.some(({ prefix }) => pattern.test(`${prefix}\0`)))
  map.mayRedirect(
    (address) => patterns.some(({ pattern }) => pattern.test(address)),
    'A program of the site may redirect the address',
  )
  return map
}
