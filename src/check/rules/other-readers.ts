// Markdown that no site has may still be written for another reader than the repository's host, such as a tool for API
// documentation. A link that is dead on the host is no problem if it is spelled as that reader wants it.
import { percentDecode } from '../../core/decode.js'
import { type PageLink, targetOf, type Verdict } from '../graph/link.js'
import { LANGUAGE_IN_A_NAME } from '../publishers/inferred/languages.js'
import { isMarkdown } from '../publishers/site/addresses.js'
import { lettersOf } from '../words.js'
import { factOf } from '../workspace/facts.js'
import { isFoundFromAbove } from '../workspace/lookup.js'
import { childrenNamed, filesEndingWith } from '../workspace/namesakes.js'
import { endsAsAddress, extensionOf, withoutExtension } from '../workspace/paths.js'
import {
  acrossPages,
  BARE_WORD,
  headingsIn,
  isForAgent,
  isForNpm,
  isInChangelog,
  isInSection,
  isInTemplate,
  namesakesOf,
} from './other-places.js'

/** rustdoc links to an item by its path in the crate, as in `crate`, `a_b::C` or `fn@f`, or by its page. */
const RUST_ITEM =
  /::|^`[^/]*`$|^(crate|self|super|Self)$|^[a-z]+@\w+$|\b(struct|enum|trait|fn|macro|type|constant|derive|attr)\.\w+\.html$/
const RUST_ITEM_IN_SOURCE = /^\w+(\(\)|!)?$|\.html$/
const DOXYFILE = /^doxyfile|\.doxy(file|gen)?(\.in)?$|^doxygen\.(cfg|conf)|\.dox$/i
const DOXYGEN_FOLDERS = ['.', 'doc', 'docs', 'doxygen', 'doc/doxygen', 'docs/doxygen']
const DOXYGEN_TARGET = /^[@\\]ref\b|::|\.html$/
const DOXYGEN_SYMBOL = /^(?=.*[A-Z_])[\w:]+$/
const CONTRIBUTORS = /ALL-CONTRIBUTORS-LIST:START.*?(ALL-CONTRIBUTORS-LIST:END|$)/s
const TOOLTIP = /(?:href="|\]\()#([^\s")]+)/g
const LIQUID_COMMENT = /\{%-?\s*comment\b.*?(\{%-?\s*endcomment|$)/gs
const DESTINATION = /\]\(([^\s()]+)/g
const FORMULA = /\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$/g
/** The `y` of `f[x](y)`. Unlike most paths, it has no ending and no folder. */
const ARGUMENT = /\]\(([^()/#.]+)\)/g
/** Paradox's `@ref:[text](page)` and `@javadoc[text](a.b.C)`. */
const DIRECTIVE = /(?<![\w/])@[a-z]+:?\[[^\n]{0,200}?\]\(([^\s()]+(?:\(\))?)\)/g
/** DocFX's `[!code-csharp[](a.cs#L3-L20)]`, which takes as much of a range as is there, or a region by its name. */
const SNIPPET = /\[!code[\w-]*\[[^\]\n]*\]\(([^\s()]+)/gi
const WRITTEN_ID = /\{:?\s*#([^\s{}]+)|\(([\w:.-]+)\)=|[@\\]anchor\s+([\w-]+)/g
const LABEL = /^\(([^\s()]+)\)=|^[ \t]*:(?:name|label): *(\S+)/gm
const NAMED_ELEMENT = /<[a-z]\w* +name=["']?([^\s"'<>]+)/g
const FIRST_COMMENT = /^\s*<!--.*?-->/s
const GENERATED = /generated|do not edit/i
const FOR_THE_HOST = /^(readme|contributing)\b/i
const OF_OTHER_HOSTS = ['.gitea', '.forgejo', 'codereview.cfg']
const BOOK = /^(conf\.py|mkdocs\.ya?ml|_toc\.yml|myst\.yml|_quarto\.yml|book\.toml)$/

const groupsOf = (pattern: RegExp, text: string) =>
  new Set([...text.matchAll(pattern)].flatMap((match) => match.slice(1)))

const tooltipsIn = factOf((text) => groupsOf(TOOLTIP, CONTRIBUTORS.exec(text)?.[0] ?? ''))
const argumentsIn = factOf((text) => groupsOf(ARGUMENT, text.match(FORMULA)?.join('.') ?? ''))
const commentedIn = factOf((text) => {
  if (text.search(LIQUID_COMMENT) < 0) return new Set<string>()
  const shown = groupsOf(DESTINATION, text.replace(LIQUID_COMMENT, ''))
  return new Set([...groupsOf(DESTINATION, text)].filter((href) => !shown.has(href)))
})
const directivesIn = factOf((text) => groupsOf(DIRECTIVE, text))
const snippetsIn = factOf((text) => groupsOf(SNIPPET, text))
const labelsIn = factOf((text) => groupsOf(LABEL, /\)=|:name:|:label:/.test(text) ? text : ''))
const labelsUnder = acrossPages(labelsIn)
const namesIn = factOf((text) => groupsOf(NAMED_ELEMENT, text))
const writtenIdsIn = factOf((text) => groupsOf(WRITTEN_ID, text))
export const isGenerated = factOf((text) => GENERATED.test(FIRST_COMMENT.exec(text)?.[0] ?? ''))

/** Whether the target gives the id in a syntax that the host does not read. */
const hasWrittenId = ({ lookup, fragment }: PageLink): boolean =>
  lookup.status === 'found' &&
  lookup.entry.kind === 'file' &&
  writtenIdsIn(lookup.entry).has(percentDecode(fragment))

function isForRustdoc({ href, path, kind, source: { file } }: PageLink): boolean {
  const crate = file.ancestors.find(({ children }) => children.has('Cargo.toml'))
  if (!crate) return false
  if (kind === 'undefined-reference') return RUST_ITEM.test(href)
  const item = percentDecode(path)
  return RUST_ITEM.test(item) || (file.pathFrom(crate).startsWith('src/') && RUST_ITEM_IN_SOURCE.test(item))
}

/** Doxygen finds a page by the end of its path, a picture by its name, and with `#` a symbol or a label of any page. */
function isForDoxygen(link: PageLink): boolean {
  const { path, fragment, kind, source, lookup } = link
  const { ancestors, root, name } = source.file
  if (FOR_THE_HOST.test(name) && !DOXYGEN_TARGET.test(path)) return false
  const folders = ancestors.flatMap((folder) => DOXYGEN_FOLDERS.flatMap((way) => folder.at(way) ?? []))
  if (childrenNamed(DOXYFILE, folders).length === 0) return false
  if (lookup.status === 'found') return hasWrittenId(link) || (path === '' && DOXYGEN_SYMBOL.test(fragment))
  if (kind === 'image') return namesakesOf(link).length > 0
  // To Doxygen, `f[x](i)` is text.
  return (
    DOXYGEN_TARGET.test(path) ||
    BARE_WORD.test(link.href) ||
    filesEndingWith(path.split('/'), root).length > 0
  )
}

/** DocC finds a picture by its name, which may lack its ending, its scale and its `~dark`. */
const isForDocc = ({ path, kind, source }: PageLink): boolean =>
  kind === 'image' && !path.includes('/') && source.file.ancestors.some(({ name }) => name.endsWith('.docc'))

/** A program that writes a page for the host links to files. One that writes it for a site links to addresses. */
const isForSite = ({ path, lookup, source }: PageLink): boolean =>
  lookup.status !== 'found' &&
  !extensionOf(path) &&
  !FOR_THE_HOST.test(source.file.name) &&
  isGenerated(source.file)

function isForBook(link: PageLink): boolean {
  const { name, ancestors } = link.source.file
  if (childrenNamed(BOOK, ancestors).length === 0) return false
  const { path, fragment, lookup, source } = link
  if (lookup.status === 'found') return hasWrittenId(link) || labelsUnder(source.file.root).has(fragment)
  if (!name.endsWith('.ipynb')) return false
  const isFromBook = path[0] === '/' && isFoundFromAbove(path, source.file)
  return isFromBook || endsAsAddress(path)
}

/** `<CodeLink to="push">` may lead to `#push` or `/api/push`, and `<Include src="parts/a.md">` may start in any folder. */
function isForComponent({ kind, path, lookup, source }: PageLink): boolean {
  if (kind !== 'component' || lookup.status === 'found') return false
  if (!path.includes('/')) return !extensionOf(path)
  return /^\w/.test(path) && isFoundFromAbove(path, source.file)
}

/** Only MyST reads `(name)=`, so its page is built, wherever it lies. */
const isToLabel = ({ lookup, fragment }: PageLink): boolean =>
  lookup.status === 'found' && lookup.entry.kind === 'file' && labelsIn(lookup.entry).has(fragment)

const isInSymbolicLink = ({ source, path }: PageLink): boolean => source.file.isLink && path !== ''

/** Such a directive also names pages, and those are files. */
const isInDirective = ({ source, href, path, lookup }: PageLink): boolean =>
  (!/\.md$|^$/.test(path) && directivesIn(source.file).has(href)) ||
  (lookup.status === 'found' && snippetsIn(source.file).has(href))

/** From `a.fr.md`, a generator may lead a link to `b.md` on to `b.fr.md`. */
function isForTranslation({ source, lookup, fragment }: PageLink): boolean {
  const [ending] = LANGUAGE_IN_A_NAME.exec(source.file.name) ?? []
  if (!ending || lookup.status !== 'found') return false
  const translation = lookup.entry.parent?.children.get(withoutExtension(lookup.entry.name) + ending)
  return translation !== undefined && headingsIn(translation).has(lettersOf(percentDecode(fragment)))
}

/** Gitea, Forgejo and Gitiles have rules of their own for ids. */
function isForOtherHost(link: PageLink): boolean {
  const target = targetOf(link)
  if (!target || !OF_OTHER_HOSTS.some((name) => link.source.file.root.children.has(name))) return false
  return hasWrittenId(link) || headingsIn(target).has(lettersOf(percentDecode(link.fragment)))
}

/** A browser heeds `name` only on `<a>`. */
function isToNamedElement(link: PageLink): boolean {
  const target = targetOf(link)
  return target?.kind === 'file' && isMarkdown(target) && namesIn(target).has(percentDecode(link.fragment))
}

const isInComment = ({ source, href }: PageLink): boolean => commentedIn(source.file).has(href)

const isHashRoute = ({ path, fragment }: PageLink): boolean => path === '' && /^!?\/\w/.test(fragment)

const READERS: [isMeant: (link: PageLink) => boolean, reason: string][] = [
  [isForRustdoc, 'The link names an item of Rust code, which rustdoc resolves'],
  [isInSymbolicLink, 'The file is a symbolic link, so its links may start where the text lies'],
  [isInDirective, 'The link is the argument of a directive, which a generator resolves'],
  [isForTranslation, "The target's translation has the heading, and the site may keep to its language"],
  [isInComment, "The link stands in a template's comment"],
  [isForOtherHost, "The repository's host may give the heading that id"],
  [isToNamedElement, "Only GitHub's script finds that element by its name. An id works everywhere"],
  [isHashRoute, 'The link is a route of an app that shows the file'],
  [isForComponent, 'The component that holds the name may make an address of it'],
  [isForDocc, 'DocC finds the picture by its name'],
  [isForDoxygen, 'The link is spelled for Doxygen. Check the built site'],
  [isForBook, 'The link is an address of the site that the file is built into'],
  [isToLabel, 'The link names a label of MyST. Check the built site'],
  [isForSite, 'A program wrote the file, and the link is an address of the site that it is meant for'],
  [isInTemplate, 'The file is a template, so its links start elsewhere'],
  [isInSection, 'The file is only a section, and a build may join it to the one that has the heading'],
  [isInChangelog, 'The link is an address of the site, which may show the changelog'],
  [isForNpm, "The link is sound on npm, which starts it at the repository's top, but not on the host"],
  [
    isForAgent,
    "The file instructs an agent, to which the link is an example or starts at the repository's top",
  ],
]

/** What becomes of a link of Markdown or a notebook that is dead on the host, if it is not meant to be followed there. */
export function forOtherReader(link: PageLink, isHostNamed: boolean): Verdict | undefined {
  // All Contributors makes each badge a link, only to give it a tooltip.
  if (link.path === '' && tooltipsIn(link.source.file).has(link.fragment)) return 'text'
  if (argumentsIn(link.source.file).has(link.href)) return 'text'
  // Docsify's cover takes its colour from a picture.
  if (link.kind === 'image' && link.path === '' && link.source.file.name === '_coverpage.md') return 'text'
  // Whoever names a host says that the files are read there.
  if (isHostNamed) return undefined
  const [, reason] = READERS.find(([isMeant]) => isMeant(link)) ?? []
  return reason ? { reason } : undefined
}
