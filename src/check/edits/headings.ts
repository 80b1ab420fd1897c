// A page's headings with their ids, and the id that a link asks for.
import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { syntaxOf } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import type { PageLink } from '../graph/link.js'
import { escapedLike } from '../rules/nearest.js'
import { lettersOf } from '../words.js'
import type { Entry } from '../workspace/entry.js'
import { readSettings } from '../workspace/read.js'

export interface Section {
  level: number
  heading: string
  id: string | undefined
  /** The text down to the next heading, trimmed. */
  body: string
}

/** The part of a fragment that names an id, as it is written. */
const writtenId = ({ fragment }: PageLink): string => cut(cut(fragment, ':~:')[0], '?')[0]

export const idOf = (link: PageLink): string => percentDecode(writtenId(link))

/** The link with another id. Parameters and a text directive stay. */
export const withId = (href: string, link: PageLink, id: string): string =>
  href.replace(`#${writtenId(link)}`, () => `#${escapedLike(writtenId(link), id)}`)

/** Makes two ids equal if the page's publisher takes them for the same, as GitHub does whatever their case. */
export function idReaderFor(file: Entry, graph: Graph): (id: string) => string {
  const page = graph.pageOf(file)
  return (page && graph.publishers.of(file).idsOf(file, page).idFor) ?? ((id) => id)
}

/** Whether a page's publisher only guesses the id of a heading with these words. */
export function guessesId(words: string, file: Entry, graph: Graph): boolean {
  const page = graph.pageOf(file)
  return (page && graph.publishers.of(file).idsOf(file, page).guessesId?.(words)) === true
}

/** Whether an id of a page is a guess. One that is written out is none. */
export function isGuessed(id: string, file: Entry, graph: Graph): boolean {
  if (syntaxOf(file.name) !== 'markdown') return false
  const heading = graph.publishers.headingsOf(readSettings(file), file).find((other) => other.id === id)
  return heading !== undefined && !heading.isExplicit && guessesId(heading.text, file, graph)
}

/** What is left of each heading in some version of a page, under any rule for ids. */
export const headingLettersOf = (text: string, file: Entry, { publishers }: Graph): string[] =>
  publishers.headingsOf(text, file).flatMap((heading) => [heading.id, heading.text].map(lettersOf))

/** The sections of some version of a Markdown file. */
export function sectionsOf(text: string, file: Entry, { publishers }: Graph): Section[] {
  const headings = publishers.headingsOf(text, file)
  return headings.map(({ level, text: heading, id, end }, index) => ({
    level,
    heading,
    id: id || undefined,
    body: text.slice(end, headings[index + 1]?.start).trim(),
  }))
}
