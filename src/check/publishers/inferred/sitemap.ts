import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { redirectOf } from '../hosts/redirects.js'
import type { FrontMatterReader } from '../settings/files.js'
import { filesIn, isMarkdown } from '../site/addresses.js'
import { Sitemap } from '../site/sitemap.js'
import { isPageFile, type Route, stepsOfPage } from './routes.js'

export const FRONT_MATTER_KEYS = ['slug', 'permalink', 'url', 'path', 'aliases', 'redirect_from']
/** Where frameworks keep the pages that are programs, and the files that they copy. */
const OF_PROGRAMS = ['app', 'pages', 'src/app', 'src/pages', 'src/routes']
const COPIED = ['public', 'static', '.vuepress/public']
const MAY_REDIRECT =
  /redirect|^(next|nuxt|astro|vocs)\.config\.|^(gatsby-node|middleware|proxy)\.|^(docs|mint|firebase)\.json$|^\.gitbook\.yaml$/i
const QUOTED_ADDRESS = /["'`](\/[^\s"'`$]+)["'`]/g

function addPages(map: Sitemap, { prefix, folder }: Route, frontMatterOf: FrontMatterReader): void {
  for (const file of filesIn(folder).filter(isPageFile)) {
    const path = file.pathFrom(folder)
    const steps = stepsOfPage(path)
    const address = prefix + steps.map((step) => `${step}/`).join('')
    map.page(address, file)
    // Generators differ in whether they keep numbers and capitals.
    for (const other of [address.toLowerCase(), `${prefix}${path.replace(/\.\w+$/, '')}/`])
      map.alias(other, file)
    if (!isMarkdown(file)) continue
    for (const own of FRONT_MATTER_KEYS.flatMap((key) => frontMatterOf(file).get(key).texts)) {
      const bare = own.replace(/^\/|\/$|\/?index\.html$|\.html$/g, '')
      for (const start of ['/', prefix, address.replace(/[^/]+\/$/, '')]) map.alias(`${start}${bare}/`, file)
    }
  }
}

/** What is likely to be built from these routes. */
export function sitemapOf(scope: Entry, routes: Route[], frontMatterOf: FrontMatterReader): Sitemap {
  const map = new Sitemap(scope, { base: '/' })
  for (const route of routes) {
    if (route.hasPages) addPages(map, route, frontMatterOf)
    map.serve(route.prefix, route.folder)
  }
  for (const folder of OF_PROGRAMS.flatMap((path) => scope.at(path) ?? []))
    for (const file of filesIn(folder).filter(isPageFile))
      map.alias(['', ...stepsOfPage(file.pathFrom(folder)), ''].join('/'), file)
  for (const path of COPIED) map.serve('/', scope.at(path))

  // A program is not run, but an address that it spells out may be one that it redirects.
  const programs = [scope, scope.at('src'), scope.at('config')].flatMap((folder) => [
    ...(folder?.children.values() ?? []),
  ])
  const patterns = programs
    .filter(({ name, kind }) => kind === 'file' && name !== '_redirects' && MAY_REDIRECT.test(name))
    .flatMap((file) => [...readSettings(file).matchAll(QUOTED_ADDRESS)])
    .flatMap(([, from = '']) => redirectOf(from, undefined))
    .filter(({ pattern }) => !routes.some(({ prefix }) => pattern.test(`${prefix}\0`)))
  map.doubt(
    (address) => patterns.some(({ pattern }) => pattern.test(address)),
    'A program of the site may redirect the address',
  )
  return map
}
