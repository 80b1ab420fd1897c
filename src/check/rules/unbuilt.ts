// HTML and CSS in a project's source are often the input of a template engine or a bundler, which gives links a meaning
// of its own. In a built site, none of this applies.
import type { PageLink, Unknown, Verdict } from '../graph/link.js'
import { OUTPUT } from '../publishers/hosts/committed-site.js'
import type { Entry } from '../workspace/entry.js'
import { factOf } from '../workspace/facts.js'
import { lookUp, stepsOf } from '../workspace/lookup.js'
import { childrenNamed, filesNamed } from '../workspace/namesakes.js'
import { extensionOf } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'
import { isBuildProduct } from './build-products.js'

const TEMPLATE_FOLDER = /^_?(templates?|layouts?|includes|partials|views|overrides|themes?|components)$/i
const TEMPLATE_SYNTAX = /^---\r?\n|\{%|\{\{|<%|<\?php|<!--#\w|\$relpath|\sth:\w+=/
const BUNDLER =
  /^(vite|rollup|rspack|rsbuild|snowpack|wxt|vue|astro|next|nuxt|svelte)\.config\b|^\.?(webpack|eleventy)\b.*\.[cm]?[jt]s$|^(\.parcelrc|angular\.json|Trunk\.toml)$/
/** What shows that a folder is built, or is run as a program. */
const MANIFEST =
  /^((package|deno|composer)\.json|pom\.xml|build\.gradle.*|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|conf\.py|Gemfile|mix\.exs|pubspec\.yaml|CMakeLists\.txt|.*\.(\w\wproj|xcodeproj))$/
/** A program answers from such a folder, and adds the files of its framework or theme. */
const SERVED_FOLDER = /^(wwwroot|webapp|www|web|gui|ui|public|_?static|resources|assets)$/
const COPYING = /copy-webpack-plugin|plugin-(static-)?copy|CopyRspackPlugin/
const INDEX = /^index\.html$/
const CODE = /\.([cm]?js|css|wasm)$/
const PAGE = /^[^.]*$|\.x?html?$/
const PACKAGE_NAME = /^~?((?:@[^/]+\/)?[^/.][^/]*)/
const COPIED = ['public', 'static']
const ANCHOR = /<a\s[^<>]*?href=["']#([^"'<>]*)/g
/** Some programs for drawing leave a measure where a link belongs. */
const NUMBER = /^\d+\.\d+$/
const RELEASE = /[-@]v?\d+\.\d+\.\d+\b/
const WHOLE_PAGE = /<(!doctype|html|head|title|body)\b/i

const TEMPLATE: Unknown = {
  reason: 'The file is a template, so its links start elsewhere. Check the built site',
}
const BUNDLED: Unknown = { reason: "A bundler or the app's server resolves the link. Check the built site" }
const COPY: Unknown = {
  reason: "The style sheet is a library's, which was copied without the files that it names",
}
const INLINED: Unknown = { reason: 'The picture may be set into a page that has the id' }
const NO_TOP: Unknown = {
  reason: 'Nothing shows where / leads for this file. Name the folder of the site, or pass --root',
}

const anchorsIn = factOf((text) => new Set(Array.from(text.matchAll(ANCHOR), ([, id]) => id)))
const isWholePage = factOf((text) => WHOLE_PAGE.test(text))
const isRedirect = factOf((text) => /http-equiv=["']?refresh/i.test(text))
const copiesFolders = factOf((text) => COPYING.test(text))
/** A page may quote a template in its examples. */
const isFilledIn = factOf((text) =>
  TEMPLATE_SYNTAX.test(text.replace(/<(pre|code|script|style)\b.*?(<\/\1>|$)/gis, '')),
)

/** Whether something around a file is built, or is run as a program. */
export const isInProject = ({ ancestors }: Entry): boolean => childrenNamed(MANIFEST, ancestors).length > 0

/** Where HTML that is no whole page is a part of another. */
function isAmongParts(file: Entry): boolean {
  const { name, ancestors } = file
  if (ancestors.some((folder) => folder.name === 'src' || TEMPLATE_FOLDER.test(folder.name))) return true
  if (name === 'index.html') return false
  return isInProject(file) || childrenNamed(INDEX, ancestors).some(isWholePage)
}

const isTemplate = (file: Entry): boolean => isFilledIn(file) || (!isWholePage(file) && isAmongParts(file))

/** `@import "tailwindcss"` names a package, which is as far outside as another site is. */
function namesDependency(path: string, folders: readonly Entry[]): boolean {
  const name = PACKAGE_NAME.exec(path)?.[1]
  const manifests = folders.flatMap(({ children }) => children.get('package.json') ?? [])
  return name !== undefined && manifests.some((manifest) => readSettings(manifest).includes(`"${name}":`))
}

/** An app's server answers from the folder that it copies, as well as from where its page lies. */
function isCopiedByApp(path: string, folders: readonly Entry[]): boolean {
  const app = folders.find(({ children }) => children.has('package.json'))
  return COPIED.some((name) => {
    const folder = app?.children.get(name)
    return folder && !folders.includes(folder) && lookUp(folder, path).status === 'found'
  })
}

/** Whether a build or a server may supply what is missing in a page of the source. */
function isSupplied({ path, lookup, source: { file } }: PageLink): boolean {
  if (lookup.status !== 'missing') return false
  const { ancestors, root } = file
  const name = stepsOf(path).names.at(-1) ?? ''
  const bundlers = childrenNamed(BUNDLER, ancestors)
  const isBundled = bundlers.length > 0
  const isServed = isInProject(file) && ancestors.some((folder) => SERVED_FOLDER.test(folder.name))
  // A page that only redirects is published beside the pages that a build makes.
  const isRoute = !extensionOf(name) && (isServed || (isInProject(file) && isRedirect(file)))
  if (PAGE.test(name)) return isRoute || (isBundled && path.startsWith('/'))
  if (isBuildProduct(name, file) || bundlers.some(copiesFolders)) return true
  // A build may copy the file from where it lies.
  const liesElsewhere = () => filesNamed(name, root).length > 0
  if (isBundled || isServed) return CODE.test(name) || liesElsewhere()
  return isInProject(file) && CODE.test(name) && liesElsewhere()
}

/** An `<a>` in a picture is there to lead into the page around it, which may also hold a gradient or a mask for it. */
const mayLeavePicture = ({ source: { file }, kind, fragment }: PageLink): boolean =>
  extensionOf(file.name) === '.svg' && (kind === 'css' || anchorsIn(file).has(fragment))

/** Why a link of HTML or CSS that is dead among the files may work once they are built. */
export function whyUnbuilt(link: PageLink): Verdict | undefined {
  const { source, path, kind, fragment } = link
  const { file, syntax, top } = source
  const { ancestors } = file
  const isInPackage = ancestors.some(({ children }) => children.has('package.json'))
  if (!isInPackage && !file.root.children.has('.git')) return undefined
  if (syntax === 'html' && isTemplate(file)) return TEMPLATE
  if (syntax === 'xml' && NUMBER.test(path)) return 'text'
  if (syntax === 'css' && RELEASE.test(file.name)) return COPY
  if (path === '') return mayLeavePicture(link) ? INLINED : undefined

  const startsAtTop = path.startsWith('/') || (file.name === 'index.html' && file.parent?.name === 'src')
  const isBuilt = ancestors.some(({ name }) => OUTPUT.test(name))
  if (!isBuilt && startsAtTop && extensionOf(path) && fragment === '' && isCopiedByApp(path, ancestors))
    return 'found'
  if (kind === 'css' && namesDependency(path, ancestors)) return 'external'
  // A bare name without an ending is that of a package.
  if (syntax === 'css' && !isBuilt && !/^[./]/.test(path) && !extensionOf(path)) return BUNDLED
  if (isInPackage && /^[@~]|^\/@/.test(path)) return BUNDLED
  const hasSite = top.children.has('index.html')
  if ((hasSite && childrenNamed(BUNDLER, [top]).length > 0) || (!isBuilt && isSupplied(link))) return BUNDLED
  if (path.startsWith('/') && source.isTopSought && !hasSite) return NO_TOP
  const isInApp =
    isInPackage &&
    (!hasSite || top.name === 'src' || top.name === 'public' || top.children.has('package.json'))
  if (kind === 'css' || syntax === 'css') {
    if (!hasSite && ancestors.some(({ name }) => TEMPLATE_FOLDER.test(name))) return TEMPLATE
    return isInApp && !(path.startsWith('.') && extensionOf(path)) ? BUNDLED : undefined
  }
  return isInApp && !extensionOf(path) ? BUNDLED : undefined
}
