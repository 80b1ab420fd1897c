import type { ErrorCode } from '../base/error.js'
import type { TrustedKeys } from '../sign/index.js'

/**
 * What publishes the Markdown. It decides the ids of headings and the ways to name a page.
 *
 * @example
 * const flavor: FlavorName = 'mkdocs'
 */
export type FlavorName =
  | 'github'
  | 'gitlab'
  | 'docusaurus'
  | 'mkdocs'
  | 'vitepress'
  | 'hugo'
  | 'mdbook'
  | 'starlight'
  | 'jekyll'
  | 'sphinx'

/**
 * How to check. The names are those of the command's flags.
 *
 * @example
 * const options: CheckOptions = { site: 'https://example.com/docs/', ignore: ['drafts/'] }
 */
export interface CheckOptions {
  /** Where `/` leads. By default the folder that is checked, or for Markdown the repository that holds it. */
  root?: string | undefined
  /** The address of the root, so that absolute links to the site are checked too. */
  site?: string | undefined
  /** By default the generator's configuration file decides. */
  flavor?: FlavorName | undefined
  /** Links and files to leave out: text with `*` for anything, or a regular expression. */
  ignore?: string | RegExp | readonly (string | RegExp)[] | undefined
  /** Files and folders to leave out, as in `.gitignore`. Links to them are still checked. */
  exclude?: string | readonly string[] | undefined
  /** Which folder each start of an address is served from, for a generator that is not known. */
  routes?: Record<string, string> | undefined
  /** Public keys, to verify signed links. */
  key?: TrustedKeys | undefined
  /** The site as it was last published. Its pages and anchors must still be there. */
  against?: string | undefined
  /** Rewrite the links for which exactly one target is right. */
  fix?: boolean | undefined
  /** With `fix`: write nothing, and put the changes in the report as a diff. */
  dryRun?: boolean | undefined
  /** A git commit. Only what was no problem there is reported. `main...` is where the branch left `main`. */
  since?: string | undefined
  /** A file of old faults, which are not reported. */
  baseline?: string | undefined
  /** Write the present problems to `baseline`, and drop the entries that are no longer needed. */
  updateBaseline?: boolean | undefined
  /** Put the outside links in the report. */
  listExternal?: boolean | undefined
  /** Whether the host serves `page.html` for `page`. */
  cleanUrls?: boolean | undefined
  /** The most threads to use. By default one for each core. */
  jobs?: number | undefined
  /** Called as files are read. */
  onProgress?: ((done: number, total: number) => void) | undefined
}

/**
 * What is wrong with a link. A signed link that fails has the code that `verify` gives.
 *
 * @example
 * const isDead = (code: ProblemCode) => code === 'MISSING_FILE' || code === 'MISSING_TARGET'
 */
export type ProblemCode =
  | 'MISSING_FILE'
  | 'MISSING_TARGET'
  | 'MISSING_DEFINITION'
  | 'MALFORMED_FRAGMENT'
  | 'WRONG_CASE'
  | 'TARGET_REMOVED'
  | ErrorCode

/**
 * One use of a bad link, or one file that cannot be read.
 *
 * @example
 * const place = ({ file, line, column }: Problem) => `${file}:${line}:${column}`
 */
export interface Problem {
  /** Relative to the working folder, with `/`. */
  file: string
  /** Where the link's address starts, from 1. */
  line: number
  column: number
  /** Empty for a file that cannot be read. */
  link: string
  code: ProblemCode
  /** The same for every link to one target. */
  message: string
  /** The link as it would be for the nearest target. */
  suggestion?: string
  /** Of a fixed link: the commit or change that shows where its target went. */
  proof?: string
}

/**
 * One use of a link of which the files do not tell whether it works.
 *
 * @example
 * const line = ({ file, link, reason }: UncheckedLink) => `${file}: ${link}: ${reason}`
 */
export interface UncheckedLink extends Pick<Problem, 'file' | 'line' | 'column' | 'link'> {
  /** The same for every link that has this cause. */
  reason: string
}

/**
 * Something that was not read, was assumed, or was left out. It is no problem.
 *
 * @example
 * const line = ({ code, message }: Notice) => `${code} ${message}`
 */
export interface Notice {
  /** Such as `NOT_READ` or `INFERRED_ROUTES`. The manual lists them. */
  code: string
  message: string
}

/**
 * What `check` found.
 *
 * @example
 * const isSound = (report: Report) => report.problems.length === 0
 */
export interface Report {
  /** How many files were checked, and how many links they hold. */
  files: number
  links: number
  /** How many of the links cannot be judged from the files. */
  unchecked: number
  /** The flavors in which Markdown was read. */
  flavors: FlavorName[]
  /** By file, line and column. */
  problems: Problem[]
  /** What was not read, was assumed or was left out. Notices never make a check fail. */
  notices: Notice[]
  /** The links that `unchecked` counts, by file. */
  uncheckedLinks: UncheckedLink[]
  /** With `fix`: the problems that are gone, each rewritten to its suggestion. */
  fixed?: Problem[]
  /** With `fix`: the files that could not be written. Their problems are still among `problems`. */
  unwritten?: { file: string; message: string }[]
  /** With `dryRun`: what `fix` would change, for `git apply`. */
  diff?: string
  /** With `since` or `baseline`: how many old faults are left out of `problems`. */
  known?: number
  /** With `listExternal`: each outside link once, sorted. */
  external?: string[]
}
