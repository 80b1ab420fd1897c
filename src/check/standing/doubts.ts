// Which dead links the sources alone cannot condemn. On real repositories, about half of these work.
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink, type Unknown } from '../graph/link.js'
import { isInManual } from '../publishers/inferred/signs.js'
import { isGenerated } from '../rules/other-readers.js'
import { isInProject } from '../rules/unbuilt.js'
import type { Entry } from '../workspace/entry.js'
import { extensionOf } from '../workspace/paths.js'
import { faultyPartOf, type Habits } from './habits.js'
import { hasNamesake } from './namesakes.js'
import { isNamedByScript } from './scripts.js'

const FOR_THE_HOST = /^(readme|contributing|changelog)\b/i
/** A tool's own folder, as `.github` is. */
const OF_A_TOOL = /(^|\/)\.[^/]*\//
/** A template, or the instructions for an agent. */
const FOR_A_PROGRAM = /(^|[/._-])templates?[/._-]|(^|\/)(agents|claude)\.md$/i
const SOURCE = /\.mdx?$/

export const BY_HABIT: Unknown = {
  reason:
    'Links that are spelled so have long led nowhere here, so a build may give them a meaning. Check the built site',
}
const BY_NAME: Unknown = {
  reason:
    'Many old links here name a page that lies elsewhere, so a build may find it by its name. Check the built site',
}
const NEVER_THERE: Unknown = {
  reason:
    "The link is old and nothing in the repository has its target's name, so a build or another site may have it. Check the built site",
}
const AN_ADDRESS: Unknown = {
  reason:
    'The link is old and spelled for a site. If its file is read only on GitHub, check that file with --flavor github',
}
const FOR_A_TOOL: Unknown = {
  reason:
    'The link is old, and a tool or a script reads or writes its file. If that is read only on GitHub, check it with --flavor github',
}
const BY_A_SCRIPT: Unknown = {
  reason: 'The link is old, and a script names its target and may write it. Check again after that step',
}
const NOT_BUILT: Unknown = {
  reason:
    'The link is old, so the site may be built otherwise than its configuration says. Check the built site',
}
const IN_A_PROJECT: Unknown = {
  reason: 'The link is old, and a build or a server may supply its target. Name the folder that is published',
}

function isForTool(file: Entry): boolean {
  const path = file.pathFrom(file.root)
  if (!FOR_THE_HOST.test(file.name) && (OF_A_TOOL.test(path) || isGenerated(file))) return true
  return FOR_A_PROGRAM.test(path) || isNamedByScript(file.name, file)
}

const isWrittenByScript = ({ path, lookup, source }: PageLink): boolean =>
  lookup.status === 'missing' && SOURCE.test(path) && isNamedByScript(lookup.names.at(-1) ?? '', source.file)

/** Nothing shows another reader than the repository's host, so only strong signs count. */
function onHost(link: PageLink, habits: Habits): Unknown | undefined {
  if (isForTool(link.source.file)) return FOR_A_TOOL
  if (faultyPartOf(link) === 'fragment') return undefined
  if (habits.hasOften(link)) return BY_HABIT
  if (habits.oftenMisplaces(link)) return BY_NAME
  const { path, source } = link
  if (habits.showBuild && isInManual(source.file) && !hasNamesake(link)) return NEVER_THERE
  const namesPage = !FOR_THE_HOST.test(source.file.name) && ['', '.html'].includes(extensionOf(path))
  const isAddress = path[0] === '/' ? !SOURCE.test(path) : namesPage && hasNamesake(link)
  return isAddress && !habits.isUsuallySound(link) ? AN_ADDRESS : undefined
}

function inInferredSite(link: PageLink, habits: Habits): Unknown | undefined {
  if (habits.has(link)) return BY_HABIT
  if (habits.oftenMisplaces(link)) return BY_NAME
  return faultyPartOf(link) === 'path' && !hasNamesake(link) ? NEVER_THERE : undefined
}

/** A known generator's rules hold for the sources that are there. Only what else the build brings is in doubt. */
function inKnownSite(link: PageLink, habits: Habits, hasUnknownParts: boolean): Unknown | undefined {
  const { lookup, path, verdict } = link
  const isMissing = lookup.status === 'missing'
  const isMisspelled = (isFault(verdict) && verdict.suggestion) || (isMissing && hasNamesake(link))
  if (faultyPartOf(link) === 'fragment' || isMisspelled) return undefined
  if (habits.has(link)) return BY_HABIT
  if (lookup.status === 'dead') return NOT_BUILT
  return isMissing && (hasUnknownParts || !SOURCE.test(path)) ? NEVER_THERE : undefined
}

/** HTML that nothing builds is served as it lies, from the top of the repository or from `docs`. */
function inMarkup(link: PageLink): Unknown | undefined {
  const { file, top } = link.source
  const isPublished = [file.root, file.root.at('docs')].includes(top) && top.children.has('index.html')
  const isAsItLies = isPublished && !isInProject(file)
  return faultyPartOf(link) === 'path' && !isAsItLies ? IN_A_PROJECT : undefined
}

/** Why a link that has long been dead may work all the same. Whoever names the reader leaves no doubt. */
export function doubtAbout(link: PageLink, habits: Habits, { publishers }: Graph): Unknown | undefined {
  const { file, syntax, isTopSought } = link.source
  const { flavor, routes } = publishers.options
  if (syntax !== 'markdown') return isTopSought ? inMarkup(link) : undefined
  if (flavor) return undefined
  if (isWrittenByScript(link)) return BY_A_SCRIPT
  const site = publishers.siteOf(file)
  if (site) return inKnownSite(link, habits, site.notices.length > 0)
  if (!publishers.isInferredPage(file)) return onHost(link, habits)
  return routes ? undefined : inInferredSite(link, habits)
}
