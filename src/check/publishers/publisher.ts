import type { LinkKind, Page } from '../formats/page.js'
import type { Entry } from '../workspace/entry.js'
import type { Lookup } from '../workspace/lookup.js'
import type { SourceFile } from '../workspace/sources.js'
import type { MarkdownReading } from './reading.js'
import type { Scanned } from './scanned.js'

/** A link within the site, in parts. */
export interface Asked {
  /** As it is written. */
  href: string
  kind: LinkKind
  /** With its percent escapes. It is empty, relative to the page, or starts with `/` at the site's top. */
  path: string
  /** With its `?`, or empty. */
  query: string
  /** Without its `#`. */
  fragment: string
}

/** How a published page answers to fragments. */
export interface IdRules {
  /** The id that a fragment asks for, if it is not the fragment itself. The page's ids are read the same way. */
  idFor?: ((fragment: string) => string) | undefined
  /** Ids that the page has beyond those that its own source shows. */
  more?(): Iterable<string>
  /** Why an id that is not among them may be there all the same. Nothing means that it is certainly not. */
  whyUnknown?(id: string): string | undefined
  /** Whether the id of a heading with these words is only a guess, as the site's rule is not known. No edit writes one. */
  guessesId?(words: string): boolean
  /** Whether a script of the page may read the fragment. None does where a repository's host shows a file. */
  runsScripts: boolean
}

/** A generator or a host. Each answer is "there", "not there", or "cannot know, because". */
export interface Publisher {
  /** Where a link leads. It is also asked about spellings that no page holds, to try suggestions and edits. */
  locate(asked: Asked, from: SourceFile): Lookup
  /** The address in a link of the kind `template`, such as `{% link a.md %}`, if this publisher fills it in. */
  addressIn?(href: string, from: SourceFile): string | undefined
  /** Whether a file that the page takes in defines a label. The link is checked there. */
  definesElsewhere?(label: string, from: SourceFile): boolean
  /** Why a reference that its page does not define may be a link all the same. */
  whyUndefined?(label: string, from: SourceFile): string | undefined
  /** For a page that this publisher publishes. */
  idsOf(file: Entry, page: Page): IdRules
  /** Where a page or a copied file is served, as decoded paths from the site's top. Its own address is the first. */
  addressesOf?(file: Entry): string[]
  /** How this generator would keep the old address of a moved file alive. `old.file` is an absolute path. */
  redirectFor?(
    old: { address?: string | undefined; file: string },
    now: { address?: string | undefined; file: Entry },
  ): string | undefined
}

/** Where a repository is shown. */
export interface Host {
  name: 'github' | 'gitlab'
  reading: MarkdownReading
  idFor(fragment: string): string
  /** The paths of the files that a page takes in. */
  includesOf?(page: Scanned): string[]
}

/** A file of settings that holds links, such as the navigation in `mkdocs.yml`. */
export interface Navigation {
  file: Entry
  publisher: Publisher
  links: { href: string; line: number; column: number }[]
}
