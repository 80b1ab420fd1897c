import type { LinkKind } from '../formats/page.js'
import type { ProblemCode } from '../types.js'
import type { Entry } from '../workspace/entry.js'
import type { Lookup } from '../workspace/lookup.js'
import type { SourceFile } from '../workspace/sources.js'

/** The link is certainly dead. */
export interface Fault {
  code: ProblemCode
  message: string
  suggestion?: string | undefined
  /** Whether the suggestion lives, and is the one target that can be meant. */
  isCertain?: boolean | undefined
  /** The words that the suggestion respells. It is certain if the site's text has none of them. */
  slips?: string[]
  /** There were too many faults to look for a suggestion. */
  isUnsearched?: boolean
}

/** Nobody can tell from the files. */
export interface Unknown {
  reason: string
  /** Whether what may answer the link is a redirect, which outlives its page. */
  isRedirect?: boolean
}

/** `text` looked like a link, and is none. */
export type Verdict = 'found' | 'external' | 'text' | Unknown | Fault

export const isFault = (verdict: Verdict | undefined): verdict is Fault =>
  typeof verdict === 'object' && 'code' in verdict

export const isUnknown = (verdict: Verdict | undefined): verdict is Unknown =>
  typeof verdict === 'object' && 'reason' in verdict

/** A link as one page reads it. The uses of it in that page, or in a folder of HTML, share this. */
export interface PageLink {
  href: string
  kind: LinkKind
  /** The first page in which it was met. */
  source: SourceFile
  /** Its path, as the publisher was asked about it. */
  path: string
  /** Without its `#`. */
  fragment: string
  /** What its path reaches. */
  lookup: Lookup
  /** The rules give it. */
  verdict: Verdict | undefined
}

/** The file or folder that a link's path reaches. With a fragment, a folder stands for its README. */
export const targetOf = ({ lookup }: PageLink): Entry | undefined =>
  lookup.status === 'found' ? (lookup.shown ?? lookup.entry) : undefined

/** Tells a link from all others, also between inspections. `file` is an absolute path. */
export const linkKey = (file: string, href: string): string => `${file}\0${href}`

/** One place where a link stands. */
export interface Use {
  source: SourceFile
  link: PageLink
  line: number
  column: number
}

/** The links of some uses, each under its `linkKey`. */
export const linksByKey = (uses: Iterable<Use>): Map<string, PageLink> =>
  new Map(Array.from(uses, ({ source, link }) => [linkKey(source.file.path, link.href), link]))
