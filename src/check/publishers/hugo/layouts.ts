import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { BASE_TAG } from '../other-bases.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { filesIn, isMarkdown } from '../site/addresses.js'
import { byOwnSyntax } from '../site/plugins.js'
import type { Addition } from '../site/site.js'
import { additionsOfTemplate, additionsOfText, writtenIds } from '../site/templates.js'
import { additionsOfAbsent } from '../unrun-templates.js'
import { isContent } from './content.js'

const SHORTCODE = /\{\{[<%]\s*([\w-][\w/-]*)([^{}]*?)(\/?)[>%]\}\}/g
const BUILT_IN =
  /^(comment|details|figure|gist|highlight|instagram|param|qr|ref|relref|tweet|vimeo|x|youtube)$/
const PARTIAL = /\bpartial(?:Cached|s\.Include\w*)?\s+"([^"]+)"/g
/** A comparison of a link's destination with a name, as in `eq .Destination "g"`. */
const SPECIAL_NAME = /\beq\s+(?:\.Destination|\$\w+\.(?:String|Path))\s+"([\w-]+)"/g
const INCLUDES = /include|read-?file|import|embed|snippet|code/i
const SHOWS_FILE = /\bGetPage\b(?:(?!\brange\b).){0,2000}\.(?:Content|RenderShortcodes)\b|[rR]eadFile/s
const READ_FILE = /(?<=(?:[rR]eadFile|GetPage)\s{1,20})"[^"]+"/g
/** An argument's value, with or without quotes. */
const PATH = /(?<=["`])[\w./][^"`=\n]*(?=["`](?:\s|$))|(?<=\s)[\w./-]+(?=\s|$)/g
const CODE_FILE = /\.(?!md$|markdown$|html?$)[a-z]\w{0,5}$/
const WRITES_ID = /\brange\b(?:(?!\brange\b).)*(<h[1-6]|\bid=|^#+ )/ms
const LOOP_OVER_DATA = /\brange\b[^}]{0,500}\.(?:Data|Params)\b.*/s
const SHOWS_CODE = /(\bhighlight\b|<pre\b|<code\b)[^\n]{0,200}\.Inner\b/
const FETCHES = /remote|getJSON|getCSV|\bfetch|swagger|redoc|openapi|\.hash\b|(url|src)="https?:/i
const REASON = 'A shortcode on the page may make the id'

const nameOf = (path: string): string => path.replace(/\.(html|md)$/, '')

/** The templates of a site and of its themes. */
export class Layouts {
  /** By their path without `.html` or `.md`. Hugo 0.146 put `_` before `shortcodes` and `partials`. */
  readonly #files = new Map<string, Entry>()
  readonly #ids = once(() =>
    [...this.#files].flatMap(([name, file]) => (name.startsWith('shortcodes/') ? [] : writtenIds(file))),
  )
  readonly #specialNames = once(() =>
    [...this.#files]
      .filter(([name]) => name.includes('_markup/render-link'))
      .flatMap(([, file]) => Array.from(readSettings(file).matchAll(SPECIAL_NAME), ([, name]) => name)),
  )

  constructor(folders: Entry[]) {
    for (const folder of folders.toReversed())
      for (const file of filesIn(folder))
        this.#files.set(nameOf(file.pathFrom(folder)).replace(/^_(?=shortcodes|partials)/, ''), file)
  }

  /** Whether a template takes the place of Hugo's own rendering of links, images or headings. */
  hasHook(kind: 'link' | 'image' | 'heading'): boolean {
    return [...this.#files.keys()].some((name) => name.includes(`_markup/render-${kind}`))
  }

  readonly #text = once(() => [...this.#files.values()].map(readSettings).join('\n'))

  /** Before there were hooks, a layout took `.md` out of the links of what was rendered. */
  readonly rewritesSources = once(() =>
    /\breplace(RE)?\b.{0,200}\.md.{0,200}\.Content|\.Content.{0,200}\breplace(RE)?\b.{0,200}\.md/.test(
      this.#text(),
    ),
  )

  readonly hasBaseTag = once(() => BASE_TAG.test(this.#text()))

  /** A hook for links may give any bare name a meaning, unless it spells out the names that have one. */
  mayGiveMeaningTo(path: string): boolean {
    if (/[./]/.test(path) || !this.hasHook('link')) return false
    const names = this.#specialNames()
    return names.length === 0 || names.includes(path)
  }

  codeShortcodes(): string[] {
    return [...this.#files].flatMap(([path, file]) => {
      const [, name] = /^shortcodes\/([\w/-]+)$/.exec(path) ?? []
      const text = name ? readSettings(file) : ''
      return name && SHOWS_CODE.test(text) && !/markdownify|RenderString/.test(text) ? name : []
    })
  }

  /** The text of the templates from which Hugo writes a host's `_redirects`. */
  writersOfRedirects(): string {
    const writers = [...this.#files].filter(([name]) => /redir/i.test(name))
    return writers.map(([, file]) => readSettings(file)).join('\n')
  }

  /** Whether what a page shows may come from outside the repository. */
  mayFetchFor(page: Scanned): boolean {
    const shortcodes = matchesIn(page, SHORTCODE)
    const [, layout] = /^layout\s*[:=]\s*["']?([\w-]+)/m.exec(page.outline.frontMatter ?? '') ?? []
    const own = [...this.#files].filter(([path]) =>
      [...shortcodes.map(([, name]) => name), layout].some((name) => path.endsWith(`/${name}`)),
    )
    return [...shortcodes.map(([whole]) => whole), ...own.map(([, file]) => readSettings(file))].some(
      (text) => FETCHES.test(text),
    )
  }

  /** What the layouts of a type of page add, where they make an element of each item of some data. */
  additionsOfType(type: string | undefined): Addition[] {
    return [...this.#files]
      .filter(([name]) => (type ? name.startsWith(`${type}/`) : /^(index|home)$/.test(name)))
      .flatMap(([, file]) => LOOP_OVER_DATA.exec(readSettings(file)) ?? [])
      .flatMap((loop) =>
        additionsOfText(loop.replaceAll('.Content', ''), 'A layout writes a part of the page'),
      )
  }

  /** `partAt` finds the file that a shortcode names. */
  additionsTo(page: Scanned, partAt: (path: string) => Entry | undefined): Addition[] {
    const shortcodes = matchesIn(page, SHORTCODE).filter(([, name = '']) => !BUILT_IN.test(name))
    const additions = shortcodes.flatMap(([, name = '', args = '']) => {
      const wraps = new RegExp(`\\{\\{[<%]\\s*/\\s*${name}\\b`).test(page.text)
      return this.#additionsOf(name, args, wraps, partAt)
    })
    return [{ ids: this.#ids() }, ...additions, ...(shortcodes.length > 0 ? [byOwnSyntax(page, REASON)] : [])]
  }

  #additionsOf(
    name: string,
    args: string,
    wraps: boolean,
    partAt: (path: string) => Entry | undefined,
  ): Addition[] {
    const template = this.#files.get(`shortcodes/${name}`)
    const text = template ? readSettings(template) : ''
    if (INCLUDES.test(name) || SHOWS_FILE.test(text)) {
      const paths = [...['', args, ...(text.match(READ_FILE) ?? [])].join(' ').matchAll(PATH)].map(
        ([path]) => path,
      )
      if (
        paths.some((path) => CODE_FILE.test(path)) &&
        !/swagger|api|redoc/i.test(name) &&
        !WRITES_ID.test(text)
      )
        return []
      const parts = paths.flatMap((path) => partAt(path) ?? [])
      if (parts.length > 0 && parts.every(isContent)) return parts.map((markdown) => ({ markdown }))
    }
    // One that wraps text shows that text. One that stands alone may show anything.
    if (!template) return wraps ? [] : additionsOfAbsent(name, REASON)
    // Plain Markdown has the ids of its headings, and no others.
    if (isMarkdown(template) && !/^#+ .*\{\{|\b(partial|range|readFile|Content)\b/m.test(text))
      return [{ markdown: template }]
    // A template may define a partial itself.
    const uses = (user: string) =>
      Array.from(user.matchAll(PARTIAL), ([, partial = '']) => partial)
        .filter((partial) => !user.includes(`partials/${partial}"`))
        .map((partial) => this.#files.get(`partials/${nameOf(partial)}`))
    return additionsOfTemplate(template, uses, REASON)
  }
}
