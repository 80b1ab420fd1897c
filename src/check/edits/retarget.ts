// Finds the spelling with which a link reaches a file that has moved, or reaches it from a page that has.
import type { Graph } from '../graph/graph.js'
import { type PageLink, targetOf, type Use } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import type { SourceFile } from '../workspace/sources.js'
import { type Habits, respellings, type SiteHabits, type Whereabouts } from './respell.js'
import type { TextFile } from './text-file.js'

const PLAIN_RELATIVE = /^(?!\.\.\/|[a-z][a-z\d+.-]*:)[^/#?{@~]/i

/** A link has no fragment to judge if only the repository's host has its id, but it still asks for one. */
export const fragmentOf = ({ fragment, href }: PageLink): string =>
  fragment || (/#([^}]*)$/s.exec(href)?.[1] ?? '')

export const whereaboutsOf = (file: Entry, { publishers }: Graph): Whereabouts => ({
  path: file.path,
  isFolder: file.kind === 'folder',
  addresses: file.kind === 'file' ? (publishers.of(file).addressesOf?.(file) ?? []) : [],
})

export function habitsOfSite(uses: Iterable<Use>): SiteHabits {
  let [dotsLead, escapesLead] = [0, 0]
  for (const { link } of uses) {
    const { href, kind, path } = link
    if (kind === 'navigation' || path === '') continue
    if (PLAIN_RELATIVE.test(href) && !href.startsWith('./../')) dotsLead += href.startsWith('./') ? 1 : -1
    if (/%[89a-f]/i.test(path)) escapesLead++
    else if (/[^\0-\x7f]/.test(path)) escapesLead--
  }
  return { startsWithDot: dotsLead > 0, escapesLetters: escapesLead > 0 }
}

export function habitsOf(use: Use, text: TextFile, site: SiteHabits): Habits {
  const { kind, href } = use.link
  const isInBrackets = text.text[text.offsetOf(use) - 1] === '<' && kind !== 'html'
  return { ...site, isVerbatim: kind === 'navigation' || isInBrackets || href.includes(' ') }
}

/** A link that worked in one tree, and its two ends in another. */
export interface Retargeting {
  link: PageLink
  before: Graph
  source: SourceFile
  target: Entry
  now: Graph
  habits: Habits
}

/** The most faithful spelling that reaches the target, and the most faithful of all, whether it does or not. */
export function retarget({ link, before, source, target, now, habits }: Retargeting): {
  proved: string | undefined
  likeliest: string | undefined
} {
  const sourceShift = { old: whereaboutsOf(link.source.file, before), now: whereaboutsOf(source.file, now) }
  const targetShift = { old: whereaboutsOf(targetOf(link) as Entry, before), now: whereaboutsOf(target, now) }
  function reaches(href: string): boolean {
    const tried = now.resolve(href, source, link.kind)
    // A label or a redirect brings a fragment that the link does not show.
    return targetOf(tried)?.path === target.path && fragmentOf(tried) === fragmentOf(link)
  }
  const spellings = respellings(link, sourceShift, targetShift, habits)
  const likeliest: string | undefined = spellings.next().value
  // The old spelling comes second: it may work only by luck, as one that climbs above a site's top does.
  for (const some of [[likeliest ?? link.href, link.href], spellings])
    for (const href of some) if (reaches(href)) return { proved: href, likeliest }
  return { proved: undefined, likeliest }
}
