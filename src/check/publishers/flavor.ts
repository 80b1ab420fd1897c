import type { Heading } from '../../documents/formats/markdown/outline.js'

/** A folder of pages, relative to the project, and the paths that it is served under: `/` or `/docs/`. */
export interface Mount {
  folder: string
  prefixes: string[]
}

/** Where a generator finds its files. */
export interface Layout {
  mounts: Mount[]
  /** Folders that are copied to the site's root, relative to the project. */
  assets: string[]
  /** Addresses of pages that the generator makes without a Markdown file. */
  generated?: RegExp | undefined
  /** The site's path on its host, with `/` at both ends, if a link may start with it. */
  base?: string | undefined
}

/** A page's source, without its extension and relative to its mount. */
export interface PageSource {
  path: string
  /** A value of its front matter, or the items of a list there. */
  field(name: string): string[]
}

/** The rules of a site generator. */
export interface Generator {
  /** `folders` lists the folders at a path in the project. */
  layout(config: string, folders: (path: string) => string[]): Layout
  /**
   * Every spelling of a page's address, relative to its mount, or with `/` to the site. The first is where it is
   * served, and relative links start there.
   */
  routes(page: PageSource, config: string): string[]
  /** Whether a relative link to a source file may also start at the mount, as if it were absolute. */
  searchesMount?: boolean
  /** Whether a file outside the mount stays unpublished, even if a page links to it. */
  keepsToMount?: boolean
  /** What a link may leave off a source file's path. */
  sourceEndings?: string[]
  /** Starts a path from the project's folder. */
  projectAlias?: string
  /** The files that become pages, if not just Markdown. */
  pageExtensions?: RegExp
}

/** How a host or a generator publishes Markdown. */
export interface Flavor {
  /** The names of its configuration file, relative to the project. */
  configs: string[]
  /** Tells its configuration from that of another tool with the same file name. */
  recognizes?(name: string, config: string, folders: string[]): boolean
  /** A host of repositories has none: it shows each file where it is. */
  generator?: Generator
  /** Respells its own syntax as CommonMark. Every line keeps its length, so that places hold. */
  prepare?(text: string): string
  isMdx?: boolean
  headingIds(headings: Heading[], config: string): string[]
  /** The ids that it gives to other things than headings. `prose` is the page without its blocks of code. */
  otherIds?(prose: string, config: string): string[]
  /** The id that a fragment asks for, if it is not the fragment itself. */
  idFor?(fragment: string): string
  /** The ways to take in text from elsewhere. */
  includes?: RegExp
  /** A link that is not written in Markdown, and its address. */
  shortcode?: { pattern: RegExp; addressOf(link: string): string | undefined }
  /** Whether its built sites link to `page` for `page.html`. */
  hasCleanUrls?: boolean
}
