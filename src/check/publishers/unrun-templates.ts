// What templates that are not run may add to a page.

import type { Entry } from '../workspace/entry.js'
import { narrowed } from './site/components.js'
import type { Addition } from './site/site.js'
import { couldBeSpelled } from './site/vocabulary.js'

/** Such a name says that the template shows a picture, a line of text or a list of links. */
export const SHOWS_NO_SECTION =
  /(^|[/_-])(alert|asciinema|badge|base_path|button|callout|card|children|figure|gallery|icon|image|img|imgproc|katex|link|link-down|logo|note|param|pdf|picture|tip|toc|version|video|warning|youtube)$/

/** What a shortcode or an include may add to a page, if its theme is not among the files. */
export const additionsOfAbsent = (name: string, reason: string): Addition[] =>
  SHOWS_NO_SECTION.test(name) ? [] : [{ reason }]

/** Narrows doubts to the ids that the words of a page's repository could spell. It is for templates that fetch nothing. */
export const byWords = (additions: Addition[], page: Entry): Addition[] =>
  narrowed(additions, (id, hasKnownShape) => couldBeSpelled(id, page, hasKnownShape))
