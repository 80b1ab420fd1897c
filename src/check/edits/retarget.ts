// Finds the spelling with which a link reaches a file that has moved, or reaches it from a page that has.
import type { Graph } from '../graph/graph.js'
import type { Link, Use } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import type { Source } from '../workspace/sources.js'
import { type Habits, respellings, type Whereabouts } from './respell.js'
import type { TextFile } from './text-file.js'

/** What a generator can tell of its addresses. */
export interface Addressing {
  addressesOf?(file: Entry): string[]
  redirectFor?(
    old: { address: string | undefined; file: string },
    now: { address: string | undefined; file: Entry },
  ): string
}

const PLAIN_RELATIVE = /^(?!\.\.\/|[a-z][a-z\d+.-]*:)[^/#?{@~]/i

/** The file or folder that a link's path reaches. With a fragment, a folder stands for its README. */
export const targetOf = ({ lookup }: Link): Entry | undefined =>
  lookup.status === 'found' ? (lookup.shown ?? lookup.entry) : undefined

export const whereaboutsOf = (file: Entry, { publishers }: Graph): Whereabouts => ({
  path: file.path,
  isFolder: file.kind === 'folder',
  addresses: file.kind === 'file' ? ((publishers.of(file) as Addressing).addressesOf?.(file) ?? []) : [],
})

/** Whether most of the links that could start with `./` do. */
export function prefersDot(uses: Iterable<Use>): boolean {
  let lead = 0
  for (const { link } of uses) {
    if (link.kind === 'navigation' || !PLAIN_RELATIVE.test(link.href) || link.href.startsWith('./../'))
      continue
    lead += link.href.startsWith('./') ? 1 : -1
  }
  return lead > 0
}

export function habitsOf(use: Use, text: TextFile, startsWithDot: boolean): Habits {
  const { kind, href } = use.link
  const isInBrackets = text.text[text.offsetOf(use) - 1] === '<' && kind !== 'html'
  return { startsWithDot, isVerbatim: kind === 'navigation' || isInBrackets || href.includes(' ') }
}

/** A link that worked in one tree, and its two ends in another. */
export interface Retargeting {
  link: Link
  before: Graph
  source: Source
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
  const reaches = (href: string): boolean =>
    targetOf(now.resolve(href, source, link.kind))?.path === target.path
  const spellings = respellings(link.href, sourceShift, targetShift, habits)
  const likeliest: string | undefined = spellings.next().value
  // The old spelling comes second: it may work only by luck, as one that climbs above a site's top does.
  for (const some of [[likeliest ?? link.href, link.href], spellings])
    for (const href of some) if (reaches(href)) return { proved: href, likeliest }
  return { proved: undefined, likeliest }
}
