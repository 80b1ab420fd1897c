import { outlineOf } from '../../../documents/formats/markdown/outline.js'
import { once } from '../../../documents/once.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { matchesGitignore } from '../../workspace/git-ignored.js'
import { isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { filesIn, isInside, isMarkdown, publishedAt, resolveAddress } from '../site/addresses.js'
import { Parts } from '../site/parts.js'
import { mayAddIds } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import { filesOnly, Sitemap } from '../site/sitemap.js'
import { included } from '../site/templates.js'
import { alsoFromTakers } from '../takers.js'

const INCLUDE = /(?<!\\)\{\{\s*#(?:rustdoc_)?include\s+([^\s:}]+)/g
const HARMLESS =
  /^(links|index|mermaid|katex|toc|alerts|gettext|svgbob|plantuml|graphviz|open-on-gh|last-changed)$/
const BESIDE_BOOK: Lookup = { status: 'unchecked', reason: 'The link leaves the book, for a site beside it' }
const BY_A_PREPROCESSOR: Lookup = {
  status: 'unchecked',
  reason: 'A preprocessor may give the name a meaning',
}
/** A target that is spelled as no page and no picture is. */
const NAME = /^(?!.*\.(md|html?|png|jpe?g|gif|svg|webp|pdf)$)[^./][^/]*$|^[@$~!^]/
const ENOUGH_VOTES = 5

const addressOf = (path: string): string =>
  `/${withoutExtension(path).replace(/(^|\/)readme$/i, '$1index')}.html`

function chaptersIn(summary: Entry): Entry[] {
  return outlineOf(readSettings(summary)).links.flatMap(({ href }) => {
    const lookup = lookUp(summary.parent as Entry, href)
    return lookup.status === 'found' && lookup.entry.kind === 'file' ? lookup.entry : []
  })
}

/** Books that lie side by side are often published so. */
const isInOtherBook = (file: Entry, own: Entry): boolean =>
  isMarkdown(file) &&
  file.ancestors.some(({ children }) => children.has('SUMMARY.md')) &&
  !isInside(own, file.ancestors.find(({ children }) => children.has('book.toml')) ?? file.root)

export async function open(project: Project): Promise<Site | undefined> {
  const config = await project.settings()
  const source = project.pagesAt(config.get('book', 'src').text ?? 'src')
  if (!source) return undefined
  const html = config.get('output', 'html')
  const theme = project.folder.at(html.get('theme').text ?? 'theme')
  const unknown = config
    .get('preprocessor')
    .entries.flatMap(([name, options]) => (HARMLESS.test(name) ? [] : { name, options }))
  const hasOwnCode = unknown.length > 0
  const pluginIds = mayAddIds(project, unknown)
  // A script may write the summary, and then any file may be a chapter.
  const summary = source.at('SUMMARY.md')
  const chapters = new Set(summary ? chaptersIn(summary) : filesIn(source).filter(isMarkdown))

  const sitemap = once(() => {
    const map = new Sitemap(project.folder, { base: '/' })
    for (const file of chapters) map.page(addressOf(file.pathFrom(source)), file)
    const [first] = chapters
    if (first) map.alias('/', first)
    for (const file of filesIn(source).filter((other) => isMarkdown(other) && !chapters.has(other)))
      map.unbuilt(addressOf(file.pathFrom(source)), file, 'it is not in SUMMARY.md')
    for (const [from, { text = '' }] of html.get('redirect').entries)
      if (!from.includes('#')) map.redirect(resolveAddress(from, '/').address, text)
    map.generated('/', '/print.html', '/toc.html', '/404.html', '/favicon.svg', '/favicon.png')
    map.serve('/', source, (file) => !file.name.endsWith('.md'))
    if (config.get('output').entries.some(([name]) => !/^(html|linkcheck)/.test(name)))
      map.doubt(/^\/[^/]+\.(pdf|epub|zip)$/, 'Another output of the book may be the file')
    return map
  })
  const movedIds = new Set(html.get('redirect').entries.map(([from]) => from))
  const base = project.base(html.get('site-url')) ?? '/'
  const includedBy = (text: string, file: Entry) =>
    Array.from(text.matchAll(INCLUDE), ([, path = '']) => file.parent?.at(path))
  const parts = new Parts(
    () => [...chapters],
    (chapter) => includedBy(readSettings(chapter), chapter),
  )

  /** The chapters of the book in whose folder this one stands, if its links show that it is published there too. */
  const outer = once(() => {
    const folder = project.folder.parent?.at('book.toml')?.parent?.at('src')
    const leadsThere = (chapter: Entry) =>
      [...readSettings(chapter).matchAll(/\]\(\.\.\/([^/()]+)\.html/g)].some(([, name]) =>
        folder?.at(`${name}.md`),
      )
    return folder && [...chapters].some(leadsThere) ? folder : undefined
  })

  /** Before 0.2, a `<base>` had every link start at the top. The links of the chapters in folders tell which holds. */
  const startsAtTop = once(() => {
    let votes = 0
    for (const chapter of [...chapters].filter(({ parent }) => parent !== source))
      for (const { href } of outlineOf(readSettings(chapter)).links) {
        const path = href.replace(/\.html(#.*)?$/, '.md')
        votes += Number(!path.startsWith('.') && !!source.at(path)) - Number(!!chapter.parent?.at(path))
      }
    return votes >= ENOUGH_VOTES
  })

  const headings = once(
    () =>
      new Set(
        [...chapters].flatMap((chapter) =>
          outlineOf(readSettings(chapter)).headings.map(({ text }) => lettersOf(text)),
        ),
      ),
  )

  const locate: Site['locate'] = ({ path }, from) => {
    if (from === summary || !isInside(from, source)) return filesOnly(lookUp(from.parent as Entry, path))
    const inBook = path.startsWith(base) ? path.slice(base.length - 1) : path
    const { address, up } = resolveAddress(inBook.replace(/\.md$/, '.html'), `/${from.pathFrom(source)}`)
    const isToSource = path.endsWith('.md')
    if (up === 1 && outer() && /^\/(?!index|print)[^/]+\.html$/.test(address))
      return lookUp(outer() as Entry, address.replace(/html$/, 'md'))
    if (up > 0) {
      const target = lookUp(from.parent as Entry, path)
      const isOfRepository = target.status === 'found' && !isInOtherBook(target.entry, project.folder)
      return isOfRepository ? { status: 'above-root', names: [], pages: source } : BESIDE_BOOK
    }
    const lookup = sitemap().at(address)
    if (isThere(lookup) || lookup.status === 'dead') return lookup
    // Git may ignore all HTML, but a page of a book is written only from its source.
    if (
      lookup.status === 'missing' &&
      address.endsWith('.html') &&
      !isToSource &&
      sitemap().isAmongSources(address) &&
      matchesGitignore(source, 'any.html')
    )
      return { status: 'dead', message: `The book has no page at ${address}` }
    if (hasOwnCode && NAME.test(path)) return BY_A_PREPROCESSOR
    if (!isToSource) return path[0] === '/' && !sitemap().isAmongSources(address) ? BESIDE_BOOK : lookup
    const asFile = lookUp(path[0] === '/' ? source : (from.parent as Entry), inBook)
    if (asFile.status !== 'found') return asFile
    const message = `mdBook links to ${address}, but builds a README as index.html`
    return { status: 'dead', message, suggestion: path.replace(/readme\.md$/i, 'index.md') }
  }

  const locateInAnyVersion: Site['locate'] = (asked, from) => {
    const lookup = locate(asked, from)
    return !isThere(lookup) &&
      asked.path[0] !== '/' &&
      from.parent !== source &&
      isInside(from, source) &&
      startsAtTop()
      ? locate(
          { ...asked, path: '../'.repeat(from.pathFrom(source).split('/').length - 1) + asked.path },
          from,
        )
      : lookup
  }

  return {
    url: publishedAt(html.get('cname').text?.replace(/^/, 'https://'), html.get('site-url').text),
    sitemap,
    roleOf(file) {
      if (isInside(file, theme)) return 'template'
      if (chapters.has(file) || file === summary) return 'page'
      return isMarkdown(file) && (isInside(file, source) || parts.takersOf(file).length > 0)
        ? 'shared'
        : undefined
    },
    locate: alsoFromTakers(locateInAnyVersion, parts, (file) => chapters.has(file) || file === summary),
    rewritesLinks: () => unknown.some(({ name }) => /^(?!linkcheck).*(links?|urls?|paths?)\b/.test(name)),
    idFor: (fragment) => fragment.replace(/^footnote-/, 'fn-').replace(/^fr-(.+)-\d+$/, 'fnref-$1'),
    additionsTo: (page, file) => [
      ...includedBy(page.prose, file).map(included),
      ...parts.idsAround(file, false),
      ...pluginIds(page, file),
      {
        reason: 'A preprocessor may find a heading of the book by its text',
        affects: (id) => hasOwnCode && /[A-Z ]/.test(id) && headings().has(lettersOf(id)),
      },
      {
        reason: 'A script of the book redirects the fragment',
        affects: (id) => movedIds.has(`${addressOf(file.pathFrom(source))}#${id}`),
      },
    ],
    whyUndefined: () => (hasOwnCode ? 'A preprocessor may define the label' : undefined),
    redirectFor: (old, now) =>
      `mdBook redirects with this under [output.html.redirect] in book.toml: "${old.address}" = "${base}${now.address.slice(1)}"`,
  }
}
