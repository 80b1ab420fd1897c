// A relative link may start at its source, at its page's address or at the top of the site, or just name a page.
import { frontMatterOf } from '../../../documents/formats/markdown/front-matter.js'
import type { Entry } from '../../workspace/entry.js'
import { isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import { namesFile, resolveAddress } from '../site/addresses.js'
import { findByAlias } from './aliases.js'
import type { Customs } from './customs.js'
import { findFromShell } from './docsify.js'
import { BY_TITLE, OTHER_SOURCE, type Router, SECTION, UNKNOWN } from './router.js'
import { isWithin } from './routes.js'
import { isAddress, isDocsify, type SiteFolder } from './signs.js'
import { findSource, hasOtherSource, isSlipIn, isSortedFolder, isTitleIn, lookupsOf } from './sources.js'

const OF_CODE: Lookup = { status: 'unchecked', reason: 'The generator looks the target up by its name' }
/** ExDoc's `Module.function/1` in backticks and the files that it writes, quartodoc's names, and Documenter's commands. */
const NAMES_CODE = new Map([
  ['mix.exs', /^`|^[A-Z][\w.]*\.(html|epub)$|^api-reference\.html$/],
  ['_quarto.yml', /^`/],
  ['make.jl', /^@(ref|id|extref|cite[a-z]*)(\s|%20|$)/],
])
/** ExDoc and Writerside put all pages in one folder. */
const OF_ONE_FOLDER = /^(mix\.exs|writerside\.cfg|project\.ihp)$|\.tree$/
const OWN_ADDRESS = /^(permalink|slug|url): *["']?\//m

export interface Surroundings {
  scope: SiteFolder
  router: Router
  customs: Customs | undefined
}

/** A generator may copy a file beside its pages from a folder above them, or from one that is named as the page. */
function findCopied(path: string, from: Entry, { folder }: SiteFolder): Lookup | undefined {
  const starts = [
    ...from.ancestors.filter((above) => isWithin(above, folder)),
    ...[from.parent?.at(from.name.replace(/\.\w+$/, '')) ?? []].flat(),
  ]
  return starts.map((start) => lookUp(start, path)).find(isThere)
}

/** What the custom of the generator or of the site's authors makes of a path. */
function byCustom(path: string, from: Entry, { scope, customs }: Surroundings): Lookup | undefined {
  const { sign = '' } = scope
  const isFlat = OF_ONE_FOLDER.test(sign)
  const name = isFlat ? path.replace(/^.*\//, '') : customs?.namesPages && isAddress(path) ? path : undefined
  const entry = customs?.pictureNamed(path) ?? (name === undefined ? undefined : customs?.pages.find(name))
  if (entry) return { status: 'found', entry }
  if (NAMES_CODE.get(sign)?.test(path)) return OF_CODE
  const copied =
    scope.isAllPages && namesFile(path) && /^\w/.test(path) ? findCopied(path, from, scope) : undefined
  // A plugin of Eleventy starts the path of a source at the folder of input.
  if (/eleventy/.test(sign) && /^(\.\/)?\w[^/]*\/.*\.md$/.test(path) && findCopied(path, from, scope))
    return UNKNOWN
  // A bundler may take a picture for a module, and look for it from the top of the project.
  if (sign && /^\w.*\/.*\.(png|jpe?g|gif|svg|webp)$/.test(path) && isThere(lookUp(scope.folder, path)))
    return UNKNOWN
  if (copied) return isFlat ? copied : UNKNOWN
  return (isDocsify(sign) ? findFromShell(path, from) : undefined) ?? findByAlias(path, from)
}

/** `inRepository` is what the link reaches where the repository's host shows its page. */
export function findRelative(path: string, from: Entry, inRepository: Lookup, around: Surroundings): Lookup {
  const source = findSource(path, from) ?? byCustom(path, from, around)
  if (source) return source
  const { scope, router, customs } = around
  const [own] = router.addressesOf(from)
  const starts = [...(own ? [own, own.slice(0, -1)] : []), ...(router.startsAtTop() ? ['/'] : [])]
  const asAddresses = starts.map((start) => router.at(resolveAddress(path, start).address))
  const there = asAddresses.find(isThere)
  if (there) return there
  const lookups = lookupsOf(path, from)
  const isByName = customs?.namesPages || scope.sign === 'mix.exs'
  const isSlip = lookups.some(isSlipIn) || (isByName && customs?.pages.isSlip(path))
  if (/^[~@$!]/.test(path)) return isSlip || scope.sign === 'make.jl' ? inRepository : UNKNOWN
  if (!namesFile(path) && lookups.some(hasOtherSource)) return OTHER_SOURCE
  if (inRepository.status === 'found') return UNKNOWN
  // A page whose address is not known may lie so that the path starts at the top.
  if (!isAddress(path))
    return !own && isThere(router.at(resolveAddress(path, '/').address)) ? UNKNOWN : inRepository
  if (lookups.some(isSortedFolder)) return SECTION
  if (lookups.some(isTitleIn)) return BY_TITLE

  const doubt = asAddresses.find((lookup) => lookup.status === 'unchecked' && lookup !== UNKNOWN)
  if (doubt) return doubt
  if (inRepository.status !== 'missing' || (/^\w/.test(path) && isThere(router.fromTop(`/${path}`, from))))
    return UNKNOWN
  if (isSlip) return inRepository
  const isAmongSources =
    inRepository.names.length === 1 || asAddresses.some(({ status }) => status === 'missing')
  const isMoved = OWN_ADDRESS.test(frontMatterOf(readSettings(from))?.text ?? '')
  const isAsUsual =
    router.startsAtTop() || (isByName ? !/\w\/|\.\./.test(path) : customs?.isRelativeSound && !isMoved)
  return isAmongSources && isAsUsual ? inRepository : UNKNOWN
}
