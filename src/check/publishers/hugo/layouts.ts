import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { filesIn } from '../site/addresses.js'
import { byOwnSyntax } from '../site/plugins.js'
import type { Addition } from '../site/site.js'
import { additionsOfTemplate, writtenIds } from '../site/templates.js'

const SHORTCODE = /\{\{[<%]\s*([\w-][\w/-]*)([^{}]*?)(\/?)[>%]\}\}/g
const BUILT_IN =
  /^(comment|details|figure|gist|highlight|instagram|param|qr|ref|relref|tweet|vimeo|x|youtube)$/
const PARTIAL = /\bpartial(?:Cached|s\.Include\w*)?\s+"([^"]+)"/g
/** A comparison of a link's destination with a name, as in `eq .Destination "g"`. */
const SPECIAL_NAME = /\beq\s+(?:\.Destination|\$\w+\.(?:String|Path))\s+"([\w-]+)"/g
const SHOWS_PAGE = /\bGetPage\b(?:(?!\brange\b).)*\.(?:Content|RenderShortcodes)\b/s
const REASON = 'A shortcode on the page may make the id'

/** The templates of a site and of its themes. */
export class Layouts {
  /** By their path without an extension. Hugo 0.146 put `_` before `shortcodes` and `partials`. */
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
        this.#files.set(
          withoutExtension(file.pathFrom(folder)).replace(/^_(?=shortcodes|partials)/, ''),
          file,
        )
  }

  /** Whether a template takes the place of Hugo's own rendering of links, images or headings. */
  hasHook(kind: 'link' | 'image' | 'heading'): boolean {
    return [...this.#files.keys()].some((name) => name.includes(`_markup/render-${kind}`))
  }

  /** A hook for links may give any bare name a meaning, unless it spells out the names that have one. */
  mayGiveMeaningTo(path: string): boolean {
    if (/[./]/.test(path) || !this.hasHook('link')) return false
    const names = this.#specialNames()
    return names.length === 0 || names.includes(path)
  }

  /** `pageAt` finds the page that a shortcode which includes one names. */
  additionsTo(page: Scanned, pageAt: (path: string) => Entry | undefined): Addition[] {
    // A template may define a partial itself.
    const uses = (text: string) =>
      Array.from(text.matchAll(PARTIAL), ([, name = '']) => name)
        .filter((name) => !text.includes(`partials/${name}"`))
        .map((name) => this.#files.get(`partials/${withoutExtension(name)}`))
    const shortcodes = matchesIn(page, SHORTCODE).filter(([, name = '']) => !BUILT_IN.test(name))
    const additions = shortcodes.flatMap(([, name = '', args = '']): Addition[] => {
      const template = this.#files.get(`shortcodes/${name}`)
      const showsPage =
        /include|readfile/i.test(name) || (template && SHOWS_PAGE.test(readSettings(template)))
      const part = showsPage && pageAt(/["`]([^"`]+)/.exec(args)?.[1] ?? args.trim())
      if (part) return [{ markdown: part }]
      // One that wraps text shows that text. One that stands alone may show anything.
      const wraps = new RegExp(`\\{\\{[<%]\\s*/\\s*${name}\\b`).test(page.text)
      return wraps && !template ? [] : additionsOfTemplate(template, uses, REASON)
    })
    return [{ ids: this.#ids() }, ...additions, ...(shortcodes.length > 0 ? [byOwnSyntax(page, REASON)] : [])]
  }
}
