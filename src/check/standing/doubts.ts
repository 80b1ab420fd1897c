// Which dead links the sources alone cannot condemn. On real repositories, about half of the old ones among these work.
import { syntaxOf } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink, targetOf, type Unknown } from '../graph/link.js'
import { isInManual } from '../publishers/inferred/signs.js'
import { GENERATORS } from '../publishers/registry.js'
import { isGenerated } from '../rules/other-readers.js'
import { isInProject } from '../rules/unbuilt.js'
import type { Entry } from '../workspace/entry.js'
import { endsAsAddress, extensionOf } from '../workspace/paths.js'
import { faultyPartOf, type Habits } from './habits.js'
import { hasNamesake } from './namesakes.js'
import { FOR_THE_HOST, type Reader, readerOf } from './reader.js'
import * as reasons from './reasons.js'
import type { TrackRecord } from './record.js'
import { isNamedByScript } from './scripts.js'

/** A tool's own folder, as `.github` is. */
const OF_A_TOOL = /(^|\/)\.[^/]*\//
/** A template, a program's output, or the instructions for an agent. */
const FOR_A_PROGRAM = /(^|[/._-])(templates?|generated)[/._-]|(^|\/)(agents|claude)\.md$/i
const SOURCE = /\.mdx?$/

/** What the other links of a repository show, and its history. */
export interface Evidence {
  habits(): Habits
  /** Of notebooks and references, whose sound links are not counted. */
  habitsOfData(): Habits
  record: TrackRecord
  /** Whether a link's target once lay where it leads. */
  wasThere(link: PageLink): boolean
}

/** A page that has left no namesake for a build to find. */
export const isGone = (link: PageLink, wasThere: Evidence['wasThere']): boolean =>
  wasThere(link) && !hasNamesake(link)

/** A name in other capitals, or a path as Windows spells it. Of the readers that are known, none forgives these. */
const isMisspelled = ({ verdict, path }: PageLink): boolean =>
  isFault(verdict) && (verdict.code === 'WRONG_CASE' || path.includes('\\'))

function isForTool(file: Entry): boolean {
  const path = file.pathFrom(file.root)
  if (!FOR_THE_HOST.test(file.name) && (OF_A_TOOL.test(path) || isGenerated(file))) return true
  return FOR_A_PROGRAM.test(path) || isNamedByScript(file.name, file)
}

const isWrittenByScript = ({ path, lookup, source }: PageLink): boolean =>
  lookup.status === 'missing' && SOURCE.test(path) && isNamedByScript(lookup.names.at(-1) ?? '', source.file)

/** Nothing shows another reader than the repository's host, so only strong signs count. */
function pathOnHost(link: PageLink, { habits, record, wasThere }: Evidence): Unknown | undefined {
  if (habits().hasOften(link)) return reasons.BY_HABIT
  if (wasThere(link)) return undefined
  if (isForTool(link.source.file)) return reasons.FOR_A_TOOL
  if (habits().oftenMisplaces(link)) return reasons.BY_NAME
  const { path, source } = link
  if (habits().showBuild && isInManual(source.file) && !hasNamesake(link)) return reasons.NEVER_THERE
  const isForHost = FOR_THE_HOST.test(source.file.name)
  if (!isForHost && endsAsAddress(path)) return reasons.AN_ADDRESS
  if (path[0] === '/' && !SOURCE.test(path) && !habits().isUsuallySound(link)) return reasons.AN_ADDRESS
  // A build seldom writes Markdown.
  const mayBeSupplied = !SOURCE.test(path) || hasNamesake(link)
  return !isForHost && mayBeSupplied && !record.hasSoundBeside(link) ? reasons.READ_ELSEWHERE : undefined
}

/** A known generator's rules hold for the sources that are there. Only what else the build brings is in doubt. */
function pathInKnownSite(
  link: PageLink,
  { habits, record, wasThere }: Evidence,
  hasUnknownParts: boolean,
): Unknown | undefined {
  const { lookup, path, verdict } = link
  if (record.isPoorFor(link) || (hasUnknownParts && !record.bearsOut(link))) return reasons.NOT_BUILT
  if (habits().hasOften(link) && !wasThere(link)) return reasons.BY_HABIT
  const isMissing = lookup.status === 'missing'
  if ((isFault(verdict) && verdict.suggestion) || (isMissing && hasNamesake(link))) return undefined
  if (habits().has(link)) return reasons.BY_HABIT
  if (wasThere(link)) return undefined
  if (lookup.status === 'dead') return reasons.NOT_BUILT
  return isMissing && (hasUnknownParts || !SOURCE.test(path)) ? reasons.NEVER_THERE : undefined
}

/** Builds join pages, append parts and have rules for ids. So something has to show that a page is read as it is written. */
function fragmentIn(
  link: PageLink,
  { record }: Evidence,
  reader: Reader,
  hasOwnLayouts: boolean,
): Unknown | undefined {
  const { verdict, source } = link
  if (reader === 'host' && isForTool(source.file)) return reasons.FOR_A_TOOL
  const isSlip = isFault(verdict) && (verdict.isCertain || verdict.slips)
  if (isSlip) return undefined
  if (reader === 'inferred') return reasons.NO_SUCH_HEADING
  if (syntaxOf(targetOf(link)?.name ?? '') !== 'markdown') return undefined
  if (reader === 'host' && FOR_THE_HOST.test(source.file.name)) return undefined
  const addsIds = reader === 'partly known' || hasOwnLayouts
  const isBorneOut = record.bearsOut(link) || (!addsIds && !record.isPoorFor(link))
  return isBorneOut ? undefined : reasons.NO_SUCH_HEADING
}

/** HTML that nothing builds is served as it lies, from the top of the repository or from `docs`. */
function inMarkup(link: PageLink): Unknown | undefined {
  const { file, top } = link.source
  const isPublished = [file.root, file.root.at('docs')].includes(top) && top.children.has('index.html')
  const isAsItLies = isPublished && !isInProject(file)
  const isPlainlyWrong = isMisspelled(link) && extensionOf(link.path) !== ''
  return faultyPartOf(link) === 'path' && !isAsItLies && !isPlainlyWrong ? reasons.IN_A_PROJECT : undefined
}

/** Any program may read a notebook or a reference, and start its paths where it likes. */
const inData = (link: PageLink, { habitsOfData, wasThere }: Evidence): Unknown | undefined =>
  faultyPartOf(link) === 'path' && !wasThere(link) && habitsOfData().hasOften(link)
    ? reasons.BY_HABIT
    : undefined

/** Why a link that has long been dead may work all the same. Whoever names the reader leaves no doubt. */
export function doubtAbout(link: PageLink, evidence: Evidence, { publishers }: Graph): Unknown | undefined {
  const { file, syntax, isTopSought } = link.source
  const { flavor, routes } = publishers.options
  if (syntax === 'markdown' && !flavor && isWrittenByScript(link)) return reasons.BY_A_SCRIPT
  if (isGone(link, evidence.wasThere)) return undefined
  if (syntax === 'data') return flavor ? undefined : inData(link, evidence)
  if (syntax !== 'markdown') return isTopSought ? inMarkup(link) : undefined
  const reader = readerOf(link, publishers)
  if (flavor || (reader === 'inferred' && routes)) return undefined
  const site = publishers.siteOf(file)
  if (faultyPartOf(link) === 'fragment')
    return fragmentIn(link, evidence, reader, (site && GENERATORS[site.generator].hasOwnLayouts) === true)
  if (reader === 'inferred') return reasons.NO_ROUTE
  if (isMisspelled(link)) return undefined
  return reader === 'host'
    ? pathOnHost(link, evidence)
    : pathInKnownSite(link, evidence, reader === 'partly known')
}
