import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { filesIn } from '../site/addresses.js'
import { byOwnSyntax } from '../site/plugins.js'
import type { Addition } from '../site/site.js'
import { additionsOfTemplate, writtenIds } from '../site/templates.js'

const SHORTCODE = /\{\{[<%]\s*([\w-][\w/-]*)([^{}]*?)(\/?)[>%]\}\}/g
const BUILT_IN =
  /^(comment|details|figure|gist|highlight|instagram|param|qr|ref|relref|tweet|vimeo|x|youtube)$/
const PARTIAL = /\bpartial(?:Cached|s\.Include\w*)?\s+"([^"]+)"/g
const REASON = 'A shortcode on the page may make the id'

/** The templates of a site and of its themes. */
export class Layouts {
  /** By their path without an extension. Hugo 0.146 put `_` before `shortcodes` and `partials`. */
  readonly #files = new Map<string, Entry>()
  readonly #ids = once(() =>
    [...this.#files].flatMap(([name, file]) => (name.startsWith('shortcodes/') ? [] : writtenIds(file))),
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

  /** `pageAt` finds the page that a shortcode which includes one names. */
  additionsTo(page: Scanned, pageAt: (path: string) => Entry | undefined): Addition[] {
    const uses = (text: string) =>
      Array.from(text.matchAll(PARTIAL), ([, name = '']) =>
        this.#files.get(`partials/${withoutExtension(name)}`),
      )
    const shortcodes = matchesIn(page, SHORTCODE).filter(([, name = '']) => !BUILT_IN.test(name))
    const additions = shortcodes.flatMap(([, name = '', args = '']): Addition[] => {
      const part = /include|readfile/i.test(name) && pageAt(/["`]([^"`]+)/.exec(args)?.[1] ?? args.trim())
      if (part) return [{ markdown: part }]
      const template = this.#files.get(`shortcodes/${name}`)
      // One that wraps text shows that text. One that stands alone may show anything.
      const wraps = new RegExp(`\\{\\{[<%]\\s*/\\s*${name}\\b`).test(page.text)
      return wraps && !template ? [] : additionsOfTemplate(template, uses, REASON)
    })
    return [{ ids: this.#ids() }, ...additions, ...(shortcodes.length > 0 ? [byOwnSyntax(page, REASON)] : [])]
  }
}
