// Mistakes get mended, and links that work stay. So a link that has long seemed dead, in a way that a build could
// explain, is as likely to work as not. The same link, newly written or newly broken, is nearly always a mistake.
import { HpurlError } from '../../base/error.js'
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink, type Unknown } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import type { Inspection, InspectOptions } from '../inspect.js'
import type { Notice } from '../types.js'
import { counted } from '../wording.js'
import { treeAt } from '../workspace/at-commit.js'
import { isShallow } from '../workspace/git.js'
import { BY_HABIT, doubtAbout } from './doubts.js'
import { Habits } from './habits.js'
import { hasNamesake } from './namesakes.js'
import { commitOfLastMonth, formerTargets, missingPathOf } from './past.js'

/** The links of one repository. */
export interface Case {
  top: string
  dead: PageLink[]
  graph: Graph
  /** The same inspection, of other files. */
  inspect(view: InspectOptions): Promise<Inspection>
}

export interface Ruling {
  doubts: Map<PageLink, Unknown>
  notices: Notice[]
}

const NO_RULING: Ruling = { doubts: new Map(), notices: [] }

const isInMarkdown = ({ source }: PageLink): boolean => source.syntax === 'markdown'

function habitsOf(dead: PageLink[], others: PageLink[]): Habits {
  return new Habits(dead.filter(isInMarkdown), others)
}

const faultOf = (file: string, link: PageLink): string => `${file}\0${link.href}\0${link.lookup.status}`

/** The suspects that were dead at a commit too, and in the same way, and the sound links of their files. */
async function standingAt(commit: string, suspects: PageLink[], { top, inspect }: Case) {
  const { storage, renames } = treeAt(top, commit)
  const today = (path: string): string => renames.get(path) ?? path
  const files = new Set(suspects.map(({ source }) => source.file.path))
  const { graph } = await inspect({ storage, checks: ({ path }) => files.has(today(path)) })
  const dead = new Set<string>()
  for (const { source, link } of graph.uses(({ verdict }) => isFault(verdict)))
    dead.add(faultOf(today(source.file.path), link))
  return {
    old: new Set(suspects.filter((link) => dead.has(faultOf(link.source.file.path, link)))),
    soundThen: graph.leadingSomewhere,
  }
}

async function doubtsBy(commit: string, suspects: PageLink[], facts: Case): Promise<Ruling['doubts']> {
  const { top, graph } = facts
  const { old, soundThen } = await standingAt(commit, suspects, facts)
  const doubts = new Map<PageLink, Unknown>()
  if (old.size === 0) return doubts
  const wasThere = formerTargets(top)
  // A page that is gone, and has left no namesake that a build could find, shows that such links are read rightly.
  const byFate = groupBy([...old], (link) => (wasThere(link) && !hasNamesake(link) ? 'gone' : 'open'))
  const [gone = [], open = []] = [byFate.get('gone'), byFate.get('open')]
  const habits = habitsOf(open, [...graph.leadingSomewhere, ...soundThen, ...gone])
  for (const link of open) {
    const doubt = doubtAbout(link, habits, graph)
    const isMoved = isInMarkdown(link) && wasThere(link)
    if (doubt && (doubt === BY_HABIT || !isMoved)) doubts.set(link, doubt)
  }
  // A new link may follow the old ones: to the same target, or in the same spelling.
  const byTarget = new Map(Array.from(doubts, ([link, doubt]) => [missingPathOf(link), doubt]))
  for (const link of suspects.filter((suspect) => !old.has(suspect) && !wasThere(suspect))) {
    const target = missingPathOf(link)
    const isHabitual = isInMarkdown(link) && habits.hasWithoutException(link)
    const doubt = (target && byTarget.get(target)) || (isHabitual && BY_HABIT)
    if (doubt) doubts.set(link, doubt)
  }
  return doubts
}

async function rule(facts: Case): Promise<Ruling> {
  const { top, dead, graph } = facts
  const commit = commitOfLastMonth(top)
  if (!commit && !isShallow(top)) return NO_RULING
  const habits = habitsOf(dead, graph.leadingSomewhere)
  const suspects = dead.filter((link) => doubtAbout(link, habits, graph))
  if (suspects.length === 0) return NO_RULING
  if (commit) return { ...NO_RULING, doubts: await doubtsBy(commit, suspects, facts) }
  const message = `This clone is shallow, so nothing shows the age of ${counted(suspects.length, 'dead link')} that a build could explain. Fetch the history, or pass --since`
  return { ...NO_RULING, notices: [{ code: 'HISTORY_CUT_SHORT', message }] }
}

/** Finds the dead links that history puts in doubt. Without a month of it, all stay problems. */
export const review = (facts: Case): Promise<Ruling> =>
  rule(facts).catch((error) => {
    // There may be no git, no commit, or only a part of the old files.
    if (error instanceof HpurlError) return NO_RULING
    throw error
  })
