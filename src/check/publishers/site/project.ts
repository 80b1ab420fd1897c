import type { Notice } from '../../types.js'
import type { Entry } from '../../workspace/entry.js'
import { shownPath } from '../../workspace/paths.js'
import { settingsAt } from '../settings/files.js'
import type { Setting } from '../settings/setting.js'
import { baseOf, namesFile } from './addresses.js'
import { NOT_EVALUATED, type Sitemap } from './sitemap.js'

/** The address of the front page of some docs, or of one of their versions. */
const START_ONLY = /^\/[^/]*\/?$|\/(v?\d[^/]*|next|latest|stable|current|main|dev)\/?$/

export interface ProjectOptions {
  /** The path of its configuration from its folder. Nothing if the user chose the generator and there is none. */
  config: string | undefined
  /** Whether links reach the generator without the site's base path, because the user gave the site's address. */
  isBaseRemoved: boolean
}

/** The folder in which a generator is configured. It notes what had to be assumed. */
export class Project {
  readonly notices: Notice[] = []
  /** The settings that move pages and could not be evaluated. */
  readonly #unknown: string[] = []
  readonly #plugins = new Set<string>()
  #ofPlugins: Notice | undefined

  constructor(
    readonly folder: Entry,
    readonly options: ProjectOptions,
  ) {}

  get config(): string {
    return this.options.config ?? ''
  }

  async settings(path = this.config): Promise<Setting> {
    const settings = await settingsAt(this.folder, path)
    if (settings.isUnknown) this.notice('it cannot be read without running it, so defaults are assumed', path)
    return settings
  }

  notice(text: string, path = this.config): void {
    const message = `${shownPath((this.folder.at(path) ?? this.folder).path)}: ${text}`
    if (!this.notices.some((notice) => notice.message === message))
      this.notices.push({ code: 'UNKNOWN_SETTING', message })
  }

  /** All the plugins that are not known share one notice. */
  unknownPlugins(names: string[]): void {
    for (const name of names) this.#plugins.add(name)
    if (this.#ofPlugins) this.notices.splice(this.notices.indexOf(this.#ofPlugins), 1)
    this.notice(
      `what these plugins do is not known: ${[...this.#plugins].join(', ')}. A link to a page or an id that they may add is unchecked. Check the built site to judge it`,
    )
    this.#ofPlugins = this.notices.at(-1)
  }

  /** A setting on which addresses depend. If it is unknown, its likeliest value is given, and no address is missing. */
  needed(setting: Setting, name: string): Setting {
    if (!setting.isUnknown) return setting
    this.notice(`${name} cannot be evaluated, so an address that is not found is unchecked`)
    this.#unknown.push(name)
    return setting.choices.findLast(({ isUnknown }) => !isUnknown) ?? setting
  }

  /**
   * Makes the addresses unknown that the settings which could not be evaluated may have moved. With `keepsNames`,
   * they change only how an address starts, as the name of a version does.
   */
  addDoubts(sitemap: Sitemap, keepsNames = false): void {
    const [name] = this.#unknown
    const isCopied = (address: string) => namesFile(address) && sitemap.isAmongSources(address)
    const mayBeMoved = (address: string) =>
      !keepsNames || sitemap.endsLikeAPage(address) || START_ONLY.test(address)
    if (name) sitemap.doubt((to) => !isCopied(to) && mayBeMoved(to), `The setting ${name} ${NOT_EVALUATED}`)
  }

  /** The site's path on its host, from the setting that gives its address. */
  base(setting: Setting): string | undefined {
    if (this.options.isBaseRemoved) return '/'
    return setting.isUnknown ? undefined : baseOf(setting.text)
  }

  /** The folder of pages. A generator that the user chose, with no such folder, has them in the project's own. */
  pagesAt(path: string): Entry | undefined {
    const folder = this.folder.at(path)
    if (folder?.kind === 'folder') return folder
    return this.options.config === undefined ? this.folder : undefined
  }
}
