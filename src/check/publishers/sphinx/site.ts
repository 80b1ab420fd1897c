import { once } from '../../../documents/once.js'
import { wordsOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, decodeSegment, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { extensionOf, shownPath, withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import type { Asked } from '../publisher.js'
import { idsIn, scan } from '../reading.js'
import { matchesIn } from '../scanned.js'
import { textAt } from '../settings/files.js'
import {
  filesIn,
  globPattern,
  isInside,
  isMarkdown,
  isMarkdownLink,
  namesFile,
  publishedAt,
} from '../site/addresses.js'
import { Parts } from '../site/parts.js'
import { bySomeRule } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import { filesOnly, Sitemap } from '../site/sitemap.js'
import { included } from '../site/templates.js'
import { alsoFromTakers } from '../takers.js'
import { byWords } from '../unrun-templates.js'
import { endingsOf, readConfig } from './config.js'
import { Labels, OWN_PAGES } from './labels.js'
import { reading, type SphinxOptions } from './reading.js'

const ROLE = /^\{(ref|doc|download)\}`(?:[^`]*<([^<>`]+)>|([^`]+))`$/
const DIRECTIVE = /^[ \t>]*(?:`{3,}|:{3,}|~{3,})\{([\w:-]+)\}[ \t]*(\S*)/gm
/** They write sections or objects that the page's text does not show. */
const WRITES_IDS = /^(auto|argparse|click|bibliography|doxygen|changelog|raw|include)/
/** They make ids from their own text. */
const NAMES_IDS = /^(eval-rst|confval|option|envvar|glossary|figure-md)|:/
const RST_INCLUDE = /^[ \t]*\.\. (?:md)?include:: +(\S+)/gm
const RST_DIRECTIVE = /^[ \t]*\.\. ([\w:-]+)::/gm
/** What Sphinx puts before the name of an object or a term. */
const KIND_OF_OBJECT = /^(term|module|cmdoption|envvar|confval|index)$/
const REFERENCE = /\]\([^()]*\)|<project:[^<>]*>|^ *\[[^\]]+\]:.*/gm
const WRITES_PAGES = /autosummary|autoapi|autodoc2|apidoc|gallery|exhale/
const WRITTEN_FOLDER = /api|auto|example|gallery|generated|reference|stubs|summary/i
const KNOWN_EXTENSION =
  /^(myst_|sphinx\.ext\.|sphinx_(design|copybutton|togglebutton|rtd_theme|inline_tabs|tabs|tippy|pyscript)|sphinxext\.|sphinxcontrib\.(mermaid|bibtex))/
/** Where a project names its builder, which `conf.py` cannot. */
const BUILD_SETTINGS = ['.readthedocs.yaml', '.readthedocs.yml', 'noxfile.py', 'tox.ini']
/** The events by which a project's own code answers a link that Sphinx cannot. */
const REWRITES_LINKS = /missing-reference|refuri|reftarget/
/** A module, a built-in or a call, as in `logging` or `~owl.hoot()`. */
const WORD_OF_CODE = /^[~.]?[a-z]\w*$|^[~.]?[\w.]+\(\)$|^~[\w.]+$/
/** As in `owl.hoot`, `python:dict`, `barnOwl` or `Owl`. */
const NAME_IN_CODE = /^(?=.{1,200}$)[A-Za-z_]\w*([._][\w.]+|[\w.]*:[\w.:-]+|[a-z][A-Z]\w*)$|^[A-Z]\w+$/
const BY_AN_EXTENSION: Lookup = { status: 'unchecked', reason: 'An extension may define the reference' }
const PICTURES = ['svg', 'png', 'gif', 'jpg', 'jpeg', 'webp']

const isTheme = (folder: Entry): boolean => folder.children.has('theme.conf')

export async function open(project: Project): Promise<Site | undefined> {
  const config = await readConfig(project)
  const source = project.folder
  const extensions = config.get('extensions')
  const uses = (pattern: RegExp) => extensions.isOpen || extensions.texts.some((name) => pattern.test(name))
  const unknown = extensions.texts.filter((name) => !KNOWN_EXTENSION.test(name))
  const hasOwnCode = unknown.length > 0 || extensions.isOpen || config.get('setup').isSet
  const hasObjects = uses(/auto|intersphinx|breathe/) || hasOwnCode
  if (hasObjects)
    project.notice('extensions are not run, so a reference that is spelled as a name in code is unchecked')
  const endings = endingsOf(config)
  const excluded = ['exclude_patterns', 'html_static_path', 'html_extra_path']
    .flatMap((key) => config.get(key).texts)
    .concat('_build')
    .map(globPattern)
  const isDocument = (file: Entry) =>
    endings.some((ending) => file.name.endsWith(ending)) &&
    isInside(file, source) &&
    !excluded.some((pattern) => pattern.test(file.pathFrom(source)))
  const isAllExternal = config.get('myst_all_links_external').flag
  const depth = config.get('myst_heading_anchors')
  const readingOptions: SphinxOptions = {
    slugDepth: depth.isUnknown || !project.options.config ? 6 : Number(depth.text ?? 0),
  }
  const own = reading(readingOptions)
  const documents = once(() => filesIn(source).filter(isDocument))
  const folders = (key: string) => config.get(key).texts.flatMap((path) => source.at(path) ?? [])

  const sitemap = once(() => {
    const map = new Sitemap(source, { base: undefined })
    const hasFolders = [source, ...source.ancestors].some((folder) =>
      BUILD_SETTINGS.some((name) => textAt(folder, name)?.includes('dirhtml')),
    )
    for (const file of documents()) {
      const name = `/${withoutExtension(file.pathFrom(source))}`
      map.page(hasFolders ? `${name.replace(/\/index$/, '')}/` : `${name}.html`, file)
    }
    for (const folder of folders('html_static_path')) map.serve('/_static/', folder)
    for (const folder of folders('html_extra_path')) map.serve('/', folder)
    map.generated('/genindex.html', '/py-modindex.html', '/search.html')
    map.doubt(/^\/_(images|downloads|modules|sources)\//, 'Sphinx makes such files')
    map.doubt(/^\/_static\/.*\.(css|js|woff2?|ttf)$/, 'The theme may have the file')
    if (uses(WRITES_PAGES) || hasOwnCode)
      map.doubt((address) => !map.isAmongSources(address), 'An extension may write the page')
    return map
  })

  const includedBy = (page: ReturnType<typeof scan>, file: Entry) =>
    matchesIn(page, DIRECTIVE).flatMap(([, name, path = '']) =>
      name === 'include' ? [(path[0] === '/' ? source : file.parent)?.at(path)] : [],
    )

  const labels = new Labels({
    source,
    documents,
    isDocument,
    hasTitleLabels: extensions.texts.includes('sphinx.ext.autosectionlabel'),
    scannedWithParts(file) {
      const page = scan(readSettings(file), file.name, own)
      const taken = includedBy(page, file).flatMap((part) =>
        part ? scan(readSettings(part), part.name, own) : [],
      )
      return [page, ...taken]
    },
  })

  function findLabel(name: string): Lookup | undefined {
    const lookup = labels.find(name)
    if (lookup) return lookup
    // Another project's labels seldom share a prefix with this one's.
    const [prefix] = /^[^/]+\/(?=[^.]+$)/.exec(name) ?? []
    const isForeign =
      prefix && uses(/intersphinx/) && !labels.hasPrefix(prefix) && !source.at(prefix) && name[0] !== '.'
    const isCode = hasObjects && NAME_IN_CODE.test(name) && !/\.(md|rst|html|ipynb|png|svg|jpg)$/.test(name)
    return isCode || isForeign || labels.mayBeBroughtIn(name) || (hasOwnCode && labels.mayBeMade(name))
      ? BY_AN_EXTENSION
      : undefined
  }

  /** Jupytext keeps a notebook and its Markdown side by side, and only one of them is built. */
  function inPlaceOf(unbuilt: Entry): Lookup {
    const twin = unbuilt.parent?.children.get(`${withoutExtension(unbuilt.name)}.ipynb`)
    return twin && isDocument(twin)
      ? { status: 'generated', reason: 'The page is built from a notebook' }
      : {
          status: 'dead',
          message: `${shownPath(unbuilt.path)} is not built: it is no document of the project`,
        }
  }

  function findDocument(path: string, from: Entry): Lookup {
    if (OWN_PAGES.test(path.replace(/^(\.{0,2}\/)+/, '')))
      return { status: 'generated', reason: 'Sphinx makes the page' }
    const start = path.startsWith('/') ? source : (from.parent as Entry)
    const lookups = [...endings, ''].map((ending) => filesOnly(lookUp(start, path + ending)))
    const lookup = bestOf((/\.\w+$/.test(path) ? lookups.toReversed() : lookups) as [Lookup])
    if (lookup.status === 'found' && isMarkdown(lookup.entry) && !isDocument(lookup.entry))
      return inPlaceOf(lookup.entry)
    if (lookup.status === 'found' && lookup.entry.name.endsWith('.rst'))
      return { status: 'generated', reason: 'The target is not made from Markdown' }
    if (lookup.status !== 'missing' || !(uses(WRITES_PAGES) || hasOwnCode)) return lookup
    const isAmongSources =
      lookup.names.length === 1 &&
      [...lookup.folder.children.values()].some(
        (file) => isDocument(file) || extensionOf(file.name) === extensionOf(path),
      )
    // Without an extension, a path may be a label.
    const [first = ''] = lookup.names
    const isLikeLabel = () => labels.hasPrefix(`${path.split('/')[0]}/`)
    const mayBeWritten =
      extensionOf(path) ||
      ((WRITTEN_FOLDER.test(path) || textAt(source, project.config)?.includes(first)) && !isLikeLabel())
    return isAmongSources || !mayBeWritten
      ? lookup
      : { status: 'unchecked', reason: 'An extension may write the page' }
  }

  function locate(asked: Asked, from: Entry): Lookup {
    const { href, path, kind } = asked
    if (!isMarkdownLink(asked) || (isAllExternal && kind !== 'template' && kind !== 'image')) {
      const asAddress = sitemap().follow(asked, from)
      // With `html_image`, a raw `<img>` is read as a picture of Markdown.
      return namesFile(path) ? bestOf([asAddress, findDocument(path, from)]) : asAddress
    }
    // Each builder chooses its own type of a picture that is named so.
    if (path.endsWith('.*'))
      return bestOf(PICTURES.map((ending) => findDocument(path.replace(/\*$/, ending), from)) as [Lookup])
    const lookup = findDocument(asked.fragment ? path : path.replace(/(?<=[^./])\/$/, ''), from)
    if (isThere(lookup) || kind === 'image' || (kind === 'template' && !href.startsWith('project:')))
      return lookup
    const isWordOfCode = uses(/intersphinx|auto(doc|api)/) && WORD_OF_CODE.test(path)
    const label = findLabel(decodeSegment(path)) ?? (isWordOfCode ? BY_AN_EXTENSION : undefined)
    const isIntoFolder = lookup.status === 'missing' && lookup.names.length === 1 && path.includes('/')
    return label && !(isIntoFolder && label.status === 'unchecked') ? label : lookup
  }

  const ownIds = new Map<Entry, Set<string>>()
  function ownIdsOf(file: Entry): Set<string> {
    const ids = ownIds.get(file) ?? new Set(idsIn(scan(readSettings(file), file.name, own), own))
    ownIds.set(file, ids)
    return ids
  }

  /** Such as a changelog at the top of the repository. */
  const parts = new Parts(
    () => documents().filter(({ name }) => !name.endsWith('.ipynb')),
    (file) => {
      const text = readSettings(file)
      if (!isMarkdown(file))
        return Array.from(text.matchAll(RST_INCLUDE), ([, path = '']) => file.parent?.at(path))
      return text.includes('{include}') ? includedBy(scan(text, file.name, own), file) : []
    },
  )

  function locateFragment({ href, fragment }: Asked, from: Entry): Lookup | undefined {
    const name = decodeSegment(fragment)
    const dead: Lookup = { status: 'dead', message: `No page of the project has the label ${name}` }
    if (!href.startsWith('{ref}')) {
      if (ownIdsOf(from).has(name)) return undefined
      // Elsewhere a fragment with a `/` is taken for the route of a script.
      return findLabel(name) ?? (name.includes('/') ? dead : undefined)
    }
    const mayBeDefined = uses(/autosectionlabel|intersphinx/) || unknown.length > 0
    return (
      findLabel(name) ??
      (mayBeDefined && (uses(/autosectionlabel/) || name.includes(':') || !name.includes('/'))
        ? BY_AN_EXTENSION
        : dead)
    )
  }

  return {
    readingOptions,
    url: publishedAt(config.get('html_baseurl').text),
    sitemap,
    locate: alsoFromTakers(locate, parts, isDocument),
    locateFragment,
    rewritesLinks: once(() => REWRITES_LINKS.test(textAt(source, project.config) ?? '')),
    roleOf(file) {
      if (folders('templates_path').some((folder) => isInside(file, folder))) return 'template'
      if (!isMarkdown(file)) return file.ancestors.some(isTheme) ? 'template' : undefined
      if (isDocument(file)) return /^readme\.md$/i.test(file.name) || source.at('.git') ? 'shared' : 'page'
      return parts.takersOf(file).length > 0 ? 'shared' : undefined
    },
    addressIn(href) {
      const [, role, titled, bare] = ROLE.exec(href) ?? []
      const target = titled ?? bare ?? href.replace(/^(project|path):/, '')
      return href.startsWith('{{') ? undefined : role === 'ref' ? `#${target}` : target
    },
    additionsTo(page, file) {
      const additions = [...includedBy(page, file).map(included), ...parts.idsAround(file, false)]
      const reason = 'A directive writes a part of the page'
      const names = matchesIn(page, DIRECTIVE).map(([, name = '']) => name)
      const inRst = Array.from(page.text.matchAll(RST_DIRECTIVE), ([, name = '']) => name)
      const writers = [
        ...names.filter((name) => name !== 'include'),
        ...(names.includes('eval-rst') ? inRst : []),
      ]
      if (writers.some((name) => WRITES_IDS.test(name))) additions.push(...byWords([{ reason }], file))
      else if (names.some((name) => NAMES_IDS.test(name))) {
        const words = new Set(wordsOf(page.text.replace(REFERENCE, '')))
        const affects = (id: string) =>
          wordsOf(id).every((word) => words.has(word) || KIND_OF_OBJECT.test(word))
        additions.push({ reason, affects })
      }
      if (config.get('myst_heading_slug_func').isSet)
        additions.push(bySomeRule(page, 'The rule for the ids of headings is not known'))
      return [...additions, { reason: 'Sphinx numbers such ids', affects: (id) => /^id\d+$/.test(id) }]
    },
    redirectFor: (old, now) =>
      `The extension sphinxext-rediraffe redirects with this in rediraffe_redirects: "${old.address.slice(1, -5)}": "${now.address.slice(1, -5)}"`,
  }
}
