// HTML and CSS in a project's source are often the input of a template engine or a bundler, which gives links a meaning
// of its own. In a built site, none of this applies.
import { isServed } from '../formats/page.js'
import type { PageLink, Unknown, Verdict } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { lookUp } from '../workspace/lookup.js'
import { extensionOf } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'

const TEMPLATE_FOLDER = /^_?(templates?|layouts?|includes|partials|views|overrides|themes?|components)$/i
const TEMPLATE_SYNTAX = /^---\r?\n|\{%|\{\{|<%|<\?php|\sth:\w+=/
const BUNDLER = /^(vite|webpack|rollup|rspack|rsbuild)\.config\b|^\.parcelrc$/
const PACKAGE_NAME = /^~?((?:@[^/]+\/)?[^/.][^/]*)/
const COPIED = ['public', 'static']
const OUTPUT = /^(dist|build|out|_?site)$/
const ANCHOR = /<a\s[^<>]*?href=["']#([^"'<>]*)/g
const WHOLE_PAGE = /<(!doctype|html|head|body)\b/i

const TEMPLATE: Unknown = {
  reason: 'The file is a template, so its links start elsewhere. Check the built site',
}
const BUNDLED: Unknown = { reason: "A bundler or the app's server resolves the link. Check the built site" }
const INLINED: Unknown = { reason: 'The picture may be set into a page that has the id' }
const NO_TOP: Unknown = {
  reason: 'Nothing shows where / leads for this file. Name the folder of the site, or pass --root',
}

const anchors = new WeakMap<Entry, Set<string>>()
const templates = new WeakMap<Entry, boolean>()

function isTemplate(file: Entry): boolean {
  if (!templates.has(file)) {
    const text = readSettings(file)
    const isInSource = file.ancestors.some(({ name }) => name === 'src' || TEMPLATE_FOLDER.test(name))
    // A page may quote a template in its examples.
    const isFilledIn = TEMPLATE_SYNTAX.test(text.replace(/<(pre|code|script|style)\b.*?(<\/\1>|$)/gis, ''))
    templates.set(file, isFilledIn || (isInSource && !WHOLE_PAGE.test(text)))
  }
  return templates.get(file) as boolean
}

/** `@import "tailwindcss"` names a package, which is as far outside as another site is. */
function namesDependency(path: string, folders: Entry[]): boolean {
  const name = PACKAGE_NAME.exec(path)?.[1]
  const manifests = folders.flatMap(({ children }) => children.get('package.json') ?? [])
  return name !== undefined && manifests.some((manifest) => readSettings(manifest).includes(`"${name}":`))
}

/** An app's server answers from the folder that it copies, as well as from where its page lies. */
function isCopiedByApp(path: string, folders: Entry[]): boolean {
  const app = folders.find(({ children }) => children.has('package.json'))
  return COPIED.some((name) => {
    const folder = app?.children.get(name)
    return folder && !folders.includes(folder) && lookUp(folder, path).status === 'found'
  })
}

function isNamedByBundler(path: string, folders: Entry[]): boolean {
  const name = /[^/]+\.(?:m?js|css)$/.exec(path)?.[0]
  const configs = name
    ? folders.flatMap(({ children }) => [...children.values()].filter((file) => BUNDLER.test(file.name)))
    : []
  return configs.some((config) => readSettings(config).includes(name as string))
}

/** Unlike `<use>`, an `<a>` in a picture is there to lead to a part of the page around it. */
function isLinkOfDiagram(file: Entry, fragment: string): boolean {
  if (extensionOf(file.name) !== '.svg') return false
  if (!anchors.has(file))
    anchors.set(file, new Set(Array.from(readSettings(file).matchAll(ANCHOR), ([, id]) => id as string)))
  return anchors.get(file)?.has(fragment) === true
}

/** Why a link of HTML or CSS that is dead among the files may work once they are built. */
export function whyUnbuilt({ source, path, kind, fragment }: PageLink): Verdict | undefined {
  const { file, syntax, top } = source
  if (!isServed(syntax)) return undefined
  const { ancestors } = file
  const isInPackage = ancestors.some(({ children }) => children.has('package.json'))
  if (!isInPackage && !file.root.children.has('.git')) return undefined
  if (syntax === 'html' && isTemplate(file)) return TEMPLATE
  if (path === '') return isLinkOfDiagram(file, fragment) ? INLINED : undefined

  const startsAtTop = path.startsWith('/') || (file.name === 'index.html' && file.parent?.name === 'src')
  const isBuilt = ancestors.some(({ name }) => OUTPUT.test(name))
  if (!isBuilt && startsAtTop && extensionOf(path) && fragment === '' && isCopiedByApp(path, ancestors))
    return 'found'
  if (kind === 'css' && namesDependency(path, ancestors)) return 'external'
  if (isInPackage && /^[@~]|^\/@/.test(path)) return BUNDLED
  if (top.children.has('index.html') && [...top.children.keys()].some((name) => BUNDLER.test(name)))
    return BUNDLED

  if (!isBuilt && isNamedByBundler(path, ancestors)) return BUNDLED

  const hasSite = top.children.has('index.html')
  if (path.startsWith('/') && source.isTopUnknown) return NO_TOP
  const isInApp =
    isInPackage &&
    (!hasSite || top.name === 'src' || top.name === 'public' || top.children.has('package.json'))
  if (kind === 'css' || syntax === 'css') {
    if (!hasSite && ancestors.some(({ name }) => TEMPLATE_FOLDER.test(name))) return TEMPLATE
    return isInApp && !(path.startsWith('.') && extensionOf(path)) ? BUNDLED : undefined
  }
  return isInApp && !extensionOf(path) ? BUNDLED : undefined
}
