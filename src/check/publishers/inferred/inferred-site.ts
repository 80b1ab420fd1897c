import { percentDecode } from '../../../core/decode.js'
import type { Notice } from '../../types.js'
import type { Entry } from '../../workspace/entry.js'
import { onceForEach } from '../../workspace/facts.js'
import { isThere, type Lookup } from '../../workspace/lookup.js'
import { shownPath } from '../../workspace/paths.js'
import { allRedirectsIn, isFallback, type Redirect, redirected } from '../hosts/redirects.js'
import type { Asked } from '../publisher.js'
import type { MarkdownReading } from '../reading.js'
import { type FrontMatterReader, frontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import { isInside, isMarkdown, resolveAddress } from '../site/addresses.js'
import { hasFrontMatter } from './customs.js'
import { findExtra } from './exdoc.js'
import { idsAmong, type PageIds, type SiteIds } from './ids.js'
import { isCaptured } from './includes.js'
import { inLanguageOfLink } from './languages.js'
import { findRelative } from './relative.js'
import { Router, UNKNOWN } from './router.js'
import { asSetting } from './setting.js'
import { isAddress, isInManual, type SiteFolder } from './signs.js'
import { FRONT_MATTER_KEYS, redirectsOfPrograms } from './sitemap.js'
import { isSlipIn, sourceFrom } from './sources.js'
import { type Evidence, type Study, studyOf } from './study.js'

const CAPTURED: Lookup = { status: 'unchecked', reason: 'A template takes the text, and may show it as code' }
const MENTIONED: Lookup = {
  status: 'unchecked',
  reason: 'A program of the site names the address, and may serve it',
}
const MAY_REDIRECT: Lookup = {
  status: 'unchecked',
  reason: 'The source is gone, but the site redirects its address',
  isRedirect: true,
}
const IN_MAIN_LANGUAGE: Lookup = {
  status: 'unchecked',
  reason: 'The link names no language, and only the page of the main one has the id',
}
/** A folder whose name starts with a dot, unless it says that it holds documentation. */
const OF_A_TOOL = /(^|\/)\.(?![^/]*docs)[^/]*\//
/** The files that describe a repository, as `README.md` and `CONTRIBUTING.md` do. */
const ABOUT_THE_PROJECT = /^[A-Z_]+\.md$/

/** Markdown that a generator which is not known builds. Its routes are given, or inferred from its links. */
export class InferredSite {
  readonly #router: Router
  readonly #ids: SiteIds
  readonly #isPage = new Map<Entry, boolean>()
  readonly #idsOf = onceForEach((file: Entry) => this.idsOf(file))
  #hasUnknown = false

  constructor(
    readonly scope: SiteFolder,
    readonly study: Study,
    readonly redirects: Redirect[],
    frontMatter: FrontMatterReader,
  ) {
    this.#router = new Router(scope, study, frontMatter)
    this.#ids = idsAmong(scope, study)
  }

  /** Whether a Markdown file is likely to be a page of the site. */
  holds(file: Entry): boolean {
    if (!this.#isPage.has(file)) this.#isPage.set(file, this.#seemsPage(file))
    return this.#isPage.get(file) as boolean
  }

  /** `inRepository` is what the link reaches where the repository's host shows its page. */
  locate(asked: Asked, from: Entry, inRepository: Lookup): Lookup {
    const { path } = asked
    const isFound = inRepository.status === 'found'
    if (isFound && (inRepository.entry.kind === 'file' || !this.holds(from))) return inRepository
    const isGiven = this.#router.isGiven(path)
    if (!isGiven && !this.holds(from)) return inRepository
    const around = { scope: this.scope, router: this.#router, customs: this.study.customsFor(from) }
    const lookup =
      findExtra(path, this.scope) ??
      (path[0] === '/'
        ? this.#fromTop(path, from, inRepository)
        : findRelative(path, from, inRepository, around))
    if (isThere(lookup)) return this.#inEitherLanguage(asked, inLanguageOfLink(lookup, path, from))
    // An address of the site may be the path of a folder by chance.
    if (isFound) return asked.fragment && !inRepository.shown ? UNKNOWN : inRepository
    if (isCaptured(asked.href, from)) return CAPTURED
    const [own = path[0] === '/' ? '/' : undefined] = this.addressesOf(from)
    const answer = (own && this.#redirected(asked, own)) || lookup
    const final =
      isGiven || !isAddress(path) || /\.mdx?$/.test(path)
        ? answer
        : this.#byPrograms(path, answer, inRepository)
    this.#hasUnknown ||= final === UNKNOWN
    return final
  }

  /** For a link with the site's host. Nothing if nothing shows that a site is built here. */
  follow(asked: Asked, from: Entry): Lookup | undefined {
    if (!this.scope.sign && this.study.routes.length === 0) return undefined
    const lookup = this.#router.fromTop(asked.path, from)
    return (!isThere(lookup) && this.#redirected(asked, '/')) || lookup
  }

  idsOf(file: Entry): PageIds {
    const [own] = this.addressesOf(file)
    return this.#ids.of(file, () => own === '/' || (own !== undefined && this.#router.isElsewhere(own)))
  }

  /** How a page's headings get their ids. Nothing for a file that is mostly read on the repository's host. */
  readingOf(file: Entry): MarkdownReading | undefined {
    const isAboutProject = file.parent === file.root && ABOUT_THE_PROJECT.test(file.name)
    return this.holds(file) && !isAboutProject ? this.#ids.reading : undefined
  }

  addressesOf(file: Entry): string[] {
    return this.#router.addressesOf(file)
  }

  notices(): Notice[] {
    const shown = shownPath(this.scope.folder.path)
    const where = `${shown === '.' ? 'the working folder' : shown}${this.scope.sign ? ` (${this.scope.sign})` : ''}`
    if (this.study.routes.some(({ isGiven }) => !isGiven)) {
      const routes = asSetting(this.study.routes)
      const andPages = this.study.routes.some(({ hasPages }) => hasPages)
        ? ''
        : ' add a route for its pages, which no link shows, and'
      const message = `The generator of ${where} is not known, so its routes were inferred from its links. To make them certain,${andPages} put this in hpurl.config.json: ${JSON.stringify({ routes })}`
      return [{ code: 'INFERRED_ROUTES', message }]
    }
    const message = `The generator of ${where} is not known, so some of its addresses are unchecked. To check them, name their folders in hpurl.config.json, as in {"routes":{"/docs/":"content/docs/"}}`
    const isTopGiven = this.#router.isGiven('/')
    return this.#hasUnknown && !isTopGiven ? [{ code: 'UNKNOWN_GENERATOR', message }] : []
  }

  /** That a site keeps to the reader's language is only assumed. */
  #inEitherLanguage({ path, fragment }: Asked, translated: Lookup): Lookup {
    if (path[0] !== '/' || fragment === '' || translated.status !== 'found') return translated
    const main = this.#router.at(resolveAddress(path, '/').address)
    if (main.status !== 'found' || main.entry === translated.entry) return translated
    const has = (page: Entry) => isMarkdown(page) && this.#idsOf(page).has(percentDecode(fragment))
    return !has(translated.entry) && has(main.entry) ? IN_MAIN_LANGUAGE : translated
  }

  #redirected(asked: Asked, from: string): Lookup | undefined {
    const follow = (path: string, start: string) =>
      redirected({ ...asked, path }, start, this.redirects, (address) => this.#router.at(address))
    // A generator may make an address of a link to a source, without looking for the source.
    const asAddress =
      /\.mdx?$/.test(asked.path) && follow(asked.path.replace(/\.mdx?$/, ''), from.replace(/(?<=.)\/$/, ''))
    return follow(asked.path, from) ?? (asAddress && isThere(asAddress) ? MAY_REDIRECT : undefined)
  }

  /** What the site's programs and data add to an answer that rests on its sources. */
  #byPrograms(path: string, answer: Lookup, inRepository: Lookup): Lookup {
    if (isThere(answer) || (answer.status === 'unchecked' && answer !== UNKNOWN)) return answer
    const { mentions } = this.study
    if (mentions.hasPath(path)) return MENTIONED
    return answer === UNKNOWN && mentions.isSlip(path) ? inRepository : answer
  }

  /** Pages that are also read in the repository may name their targets by their paths there. */
  #fromTop(path: string, from: Entry, inRepository: Lookup): Lookup {
    const lookup = this.#router.fromTop(path, from)
    if (lookup !== UNKNOWN) return lookup
    const isLostThere = inRepository.status === 'missing' && inRepository.names.length === 1
    const isPath =
      isLostThere && (/\.mdx?$/.test(path) || (inRepository.folder !== from.root && isSlipIn(inRepository)))
    return sourceFrom(from.root, path) ?? (isPath ? inRepository : lookup)
  }

  #seemsPage(file: Entry): boolean {
    const { folder, isAllPages } = this.scope
    if (OF_A_TOOL.test(file.pathFrom(folder))) return false
    if (file.parent === file.root && ABOUT_THE_PROJECT.test(file.name) && !isAllPages) return false
    if (isAllPages || this.#router.routes.some((route) => route.hasPages && isInside(file, route.folder)))
      return true
    const customs = this.study.customsFor(file)
    if (customs?.namesAddresses || file.name.endsWith('.mdx')) return true
    if (!customs?.namesFiles && hasFrontMatter(file)) return true
    return isInManual(file) && (customs?.hasFrontMatter() === true || this.#ids.hasOwnRule())
  }
}

export async function openInferred(scope: SiteFolder, evidence: Evidence): Promise<InferredSite> {
  const { folder } = scope
  const ofHost = await allRedirectsIn([folder.at('public'), folder.at('static'), folder, ...folder.ancestors])
  // The app that is sent for every address has the same pages.
  const redirects = [...ofHost.filter((rule) => !isFallback(rule)), ...redirectsOfPrograms(folder)]
  const study = studyOf(scope, evidence)
  // Where no link names an address, the parsers of front matter need not load.
  const frontMatter =
    study.routes.length > 0 || study.addresses.length > 0
      ? await frontMatterReader(FRONT_MATTER_KEYS)
      : () => Setting.absent
  return new InferredSite(scope, study, redirects, frontMatter)
}
