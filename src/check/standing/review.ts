// Mistakes get mended, and links that work stay. So a link that has long seemed dead, in a way that a build could
// explain, is as likely to work as not. The same link, newly written or newly broken, is nearly always a mistake.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { once } from '../../documents/once.js'
import { syntaxOf } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink, targetOf, type Unknown } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import type { Inspection, InspectOptions } from '../inspect.js'
import type { Notice } from '../types.js'
import { counted } from '../wording.js'
import { type OldTree, treeAt } from '../workspace/at-commit.js'
import { isShallow } from '../workspace/git.js'
import { doubtAbout, type Evidence, isGone } from './doubts.js'
import { withFormerIds } from './former-ids.js'
import { faultyPartOf, Habits } from './habits.js'
import { misreadAmong } from './mass-failure.js'
import { commitOfLastMonth, missingPathOf, pastOf } from './past.js'
import { BY_HABIT } from './reasons.js'
import { TrackRecord } from './record.js'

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

const isInMarkdown = ({ source }: PageLink): boolean => source.syntax === 'markdown'

/** What a dead link misses: a file, or an id in one. */
const lackOf = (link: PageLink): string | undefined =>
  faultyPartOf(link) === 'path' ? missingPathOf(link) : `${targetOf(link)?.path}#${link.fragment}`

/** `soundThen` are links of an inspection of the past. */
function evidenceOf(
  dead: PageLink[],
  { leadingSomewhere, publishers }: Graph,
  wasThere: Evidence['wasThere'] = () => false,
  soundThen: PageLink[] = [],
): Evidence {
  // A link to a page that is gone shows that such links are read rightly.
  const byFate = groupBy(dead.filter(isInMarkdown), (link) => (isGone(link, wasThere) ? 'gone' : 'open'))
  const [open, sound] = [byFate.get('open') ?? [], leadingSomewhere.concat(byFate.get('gone') ?? [])]
  const habits = once(() => new Habits(open, sound.concat(soundThen)))
  const inData = dead.filter((link) => link.source.syntax === 'data' && !wasThere(link))
  const habitsOfData = once(() => new Habits(inData, []))
  return { habits, habitsOfData, record: new TrackRecord(open, sound, publishers), wasThere }
}

const faultOf = (file: string, link: PageLink): string => `${file}\0${link.href}\0${link.lookup.status}`

/** To find renames, git needs every old file. A clone that leaves out the large ones still shows the rest. */
function oldTree(top: string, commit: string): OldTree {
  try {
    return treeAt(top, commit, { mayLackFiles: true })
  } catch (error) {
    if (error instanceof HpurlError) return treeAt(top, commit, { mayLackFiles: true, findsRenames: false })
    throw error
  }
}

/** The suspects that were dead at a commit too, and in the same way, and the sound links of their files. */
async function standingAt(commit: string, suspects: PageLink[], { top, inspect }: Case) {
  const { storage, today } = oldTree(top, commit)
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
  const { wasThere, pages } = pastOf(top)
  const evidence = evidenceOf([...old], graph, wasThere, soundThen)
  for (const link of old) {
    const doubt = doubtAbout(link, evidence, graph)
    if (doubt) doubts.set(link, doubt)
  }
  const toIds = [...doubts.keys()].filter((link) => syntaxOf(targetOf(link)?.name ?? '') === 'markdown')
  for (const link of withFormerIds(toIds, pages, { top, graph })) doubts.delete(link)
  // A new link may follow the old ones: to the same target, or in the same spelling.
  const byTarget = new Map(Array.from(doubts, ([link, doubt]) => [lackOf(link), doubt]))
  for (const link of suspects.filter((suspect) => !old.has(suspect) && !wasThere(suspect))) {
    const target = lackOf(link)
    const isHabitual = isInMarkdown(link) && evidence.habits().hasWithoutException(link)
    const doubt = (target && byTarget.get(target)) || (isHabitual && BY_HABIT)
    if (doubt) doubts.set(link, doubt)
  }
  return doubts
}

/** Nothing where there is no git, or no commit. */
function historyOf(top: string): { commit: string | undefined; isCutShort: boolean } | undefined {
  try {
    return existsSync(join(top, '.git'))
      ? { commit: commitOfLastMonth(top), isCutShort: isShallow(top) }
      : undefined
  } catch (error) {
    if (error instanceof HpurlError) return undefined
    throw error
  }
}

function suspectsAmong(dead: PageLink[], graph: Graph): PageLink[] {
  const evidence = evidenceOf(dead, graph)
  return dead.filter((link) => doubtAbout(link, evidence, graph))
}

const ofUnknownAge = (suspects: PageLink[]): string =>
  `Nothing shows the age of ${counted(suspects.length, 'dead link')} that a build could explain`

function withoutHistory({ dead, graph }: Case, isCutShort: boolean): Ruling {
  const doubts = misreadAmong(dead, graph)
  const suspects = isCutShort ? suspectsAmong(dead, graph).filter((link) => !doubts.has(link)) : []
  const message = `${ofUnknownAge(suspects)}, since this clone is shallow. Fetch the history, or pass --since`
  return { doubts, notices: suspects.length > 0 ? [{ code: 'HISTORY_CUT_SHORT', message }] : [] }
}

/** Finds the dead links that history puts in doubt. Without a month of it, nearly all stay problems. */
export async function review(facts: Case): Promise<Ruling> {
  const { commit, isCutShort = false } = historyOf(facts.top) ?? {}
  if (!commit) return withoutHistory(facts, isCutShort)
  const suspects = suspectsAmong(facts.dead, facts.graph)
  if (suspects.length === 0) return { doubts: new Map(), notices: [] }
  try {
    const doubts = await doubtsBy(commit, suspects, facts)
    const message = `This clone is shallow. The whole history may show that some of its ${counted(doubts.size, 'old unchecked link')} are dead`
    return { doubts, notices: isCutShort && doubts.size > 0 ? [{ code: 'HISTORY_CUT_SHORT', message }] : [] }
  } catch (error) {
    if (!(error instanceof HpurlError)) throw error
    const message = `${ofUnknownAge(suspects)}. ${error.message}`
    return { ...withoutHistory(facts, false), notices: [{ code: 'HISTORY_NOT_READ', message }] }
  }
}
