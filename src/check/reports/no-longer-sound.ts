// A change may break a link in a way that today's files cannot show, as when a template could write the heading that is gone.
import { dirname, resolve } from 'node:path'
import { headingLettersOf, idOf } from '../edits/headings.js'
import { syntaxOf } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import { isUnknown, linkKey, linksByKey, type PageLink, targetOf } from '../graph/link.js'
import type { Inspection } from '../inspect.js'
import { isMarkdown } from '../publishers/site/addresses.js'
import type { Notice, Problem } from '../types.js'
import { counted, listed } from '../wording.js'
import { lettersOf } from '../words.js'
import type { OldTree } from '../workspace/at-commit.js'
import { type Entry, entryAt } from '../workspace/entry.js'
import { onceForEach } from '../workspace/facts.js'
import { shownPath } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'

type Loss = Pick<Problem, 'code' | 'message'>

const MEDIA = /\.(png|jpe?g|gif|svg|webp|avif|mp4|webm|pdf)$/i

const mayBeRedirected = ({ verdict }: PageLink): boolean => isUnknown(verdict) && verdict.isRedirect === true

const headingsBy = (graph: Graph) =>
  onceForEach((page: Entry) => new Set(headingLettersOf(readSettings(page), page, graph)))

/** The links that were sound, by their spelling and the present path of their file. */
export function soundIn({ graph }: Inspection, today: OldTree['today']): Map<string, PageLink> {
  const navigation = Array.from(
    graph.uses(({ kind }) => kind === 'navigation'),
    ({ link }) => link,
  )
  const sound = graph.leadingSomewhere.concat(navigation).filter(({ verdict }) => verdict === 'found')
  return new Map(sound.map((link) => [linkKey(today(link.source.file.path), link.href), link]))
}

/** Tells a link by what it reaches, however its path is spelled. */
function aimOf(file: string, link: PageLink, today = (path: string): string => path): string | undefined {
  const target = targetOf(link)
  return target && linkKey(today(file), `${today(target.path)}#${link.fragment}`)
}

/** Of the links that were sound and are now unchecked, those that lost their heading or their page are broken. */
export function noLongerSound(
  now: Inspection,
  old: Inspection,
  {
    renames,
    changed,
    today,
    sound,
  }: Pick<OldTree, 'renames' | 'changed' | 'today'> & { sound: Map<string, PageLink> },
): { broken: Problem[]; notices: Notice[] } {
  const [headingsThen, headingsNow] = [headingsBy(old.graph), headingsBy(now.graph)]
  const roots = new Map(now.sources.map(({ file }) => [file.root.path, file.root]))
  const pageFolders = new Set(
    [...renames.keys()].filter((path) => syntaxOf(path) === 'markdown').map(dirname),
  )
  // A program or a setting that has changed too may now serve the address. One that moved with its pages does not.
  const withPages = new Set([...renames].filter((paths) => pageFolders.has(dirname(paths[0]))).flat())
  const touchesOnlyPages = [...changed].every(
    (path) => syntaxOf(path) === 'markdown' || MEDIA.test(path) || withPages.has(path),
  )

  function lossOf(link: PageLink, present: PageLink | undefined): Loss | undefined {
    const then = targetOf(link)
    const root = then && roots.get(then.root.path)
    if (!then || !root || !isMarkdown(then) || !changed.has(then.path)) return undefined
    const reached = present && targetOf(present)
    const page = reached?.path === today(then.path) ? reached : entryAt(then.path, root)
    if (!page)
      return touchesOnlyPages && !(present && mayBeRedirected(present))
        ? { code: 'MISSING_FILE', message: `The change took away ${shownPath(then.path)}` }
        : undefined
    const id = lettersOf(idOf(link))
    return id && headingsThen(then).has(id) && !headingsNow(page).has(id)
      ? { code: 'MISSING_TARGET', message: `The change took #${idOf(link)} out of ${shownPath(page.path)}` }
      : undefined
  }

  const broken: Problem[] = []
  const unknown: string[] = []
  const unchecked = linksByKey(now.graph.uses(({ verdict }) => isUnknown(verdict)))
  const soundByAim = new Map(
    Array.from(sound.values(), (link) => [aimOf(link.source.file.path, link, today), link]),
  )
  for (const { reason: _, ...use } of now.report.uncheckedLinks) {
    const key = linkKey(resolve(use.file), use.link)
    const present = unchecked.get(key)
    const aim = present && aimOf(resolve(use.file), present)
    const link = sound.get(key) ?? (aim ? soundByAim.get(aim) : undefined)
    const loss = link && lossOf(link, present)
    if (loss) broken.push({ ...use, ...loss })
    else if (link) unknown.push(`${use.file}:${use.line} ${use.link}`)
  }
  const message = `The change may have broken ${counted(unknown.length, 'link')} that can no longer be checked: ${listed(unknown)}`
  return { broken, notices: unknown.length > 0 ? [{ code: 'NO_LONGER_CHECKED', message }] : [] }
}
