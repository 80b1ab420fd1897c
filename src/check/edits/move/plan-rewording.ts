// Plans the move of a heading: new words or a new id for it, or its section's place in another file.
import { invalidOption } from '../../../base/options.js'
import { syntaxOf, unpack } from '../../formats/page.js'
import type { Graph } from '../../graph/graph.js'
import { targetOf, type Use } from '../../graph/link.js'
import type { Inspection } from '../../inspect.js'
import type { Entry } from '../../workspace/entry.js'
import { shownPath } from '../../workspace/paths.js'
import { guessesId, idOf, idReaderFor, isGuessed, withId } from '../headings.js'
import { habitsOf, habitsOfSite, retarget } from '../retarget.js'
import { Revision } from '../revision.js'
import { type TextEdit, TextFile } from '../text-file.js'
import { contentAt } from './past.js'
import type { Inspector, Plan } from './plan.js'

/** `file#heading`, with an absolute path. The heading is its id, or its words. */
export interface HeadingName {
  path: string
  heading: string
}

/** What stands after a heading's words: closing marks, an explicit id, or a comment. */
const TRAILER = /\s*(\{[^{}]*\}|<!--.*-->|\[#[^\]]*\])$/

const shown = ({ path, heading }: HeadingName): string => `${shownPath(path)}#${heading}`

const refuseGuess = ({ path }: Entry): never =>
  invalidOption(
    `The rule by which ${shownPath(path)} gets its ids is not known, so no link to the heading can be written. Give it an explicit id`,
  )

function pageAt({ path }: HeadingName, { sources }: Inspection): Entry {
  const source = sources.find(({ file }) => file.path === path)
  return source?.file ?? invalidOption(`${shownPath(path)} is not a page whose links are checked`)
}

/** The id that a page has for a heading's id or words, if it has one. */
function findId(wanted: string, file: Entry, text: TextFile, graph: Graph): string | undefined {
  const read = idReaderFor(file, graph)
  const ids = unpack(graph.pageOf(file)?.ids ?? '')
  const headings = syntaxOf(file.name) === 'markdown' ? graph.publishers.headingsOf(text.text, file) : []
  const worded = headings.find((heading) =>
    [heading.text.trim(), heading.source?.replace(TRAILER, '')].includes(wanted),
  )
  return ids.find((id) => id === wanted) ?? (worded?.id || ids.find((id) => read(id) === read(wanted)))
}

/** The id that a heading with these words would get, for one that is there no more. */
function idForWords(words: string, file: Entry, graph: Graph): string | undefined {
  if (syntaxOf(file.name) !== 'markdown') return undefined
  return graph.publishers.headingsOf(`## ${words}`, file)[0]?.id || undefined
}

/** An id that the author wrote out, in an attribute or as `{#id}`, is changed where it stands. */
function editOfWrittenId(
  id: string,
  to: string,
  text: string,
  [start, end] = [0, text.length],
): TextEdit | undefined {
  const pattern = new RegExp(
    `(?<=\\s(?:id|name)=["']?|[{[][^\\n(){}[\\]]{0,20}#|<!-- ?#)${id.replace(/\W/g, '\\$&')}(?=["'\\s>}\\]])`,
    'g',
  )
  const [only, ...others] = text.slice(start, end).matchAll(pattern)
  if (!only || others.length > 0) return undefined
  if (!/^[\p{L}\p{N}\p{M}_.:-]+$/u.test(to))
    invalidOption(`#${id} is written out as an id, and "${to}" cannot be one`)
  return { at: start + only.index, before: id, after: to }
}

/** `getting-started` stands for the words "Getting started", with a capital if the old ones had one. */
function wordsFor(wanted: string, old: string): string[] {
  if (/[\s\p{Lu}]/u.test(wanted)) return [wanted]
  const spaced = wanted.replaceAll('-', ' ')
  return [
    /^\P{L}*\p{Lu}/u.test(old) ? spaced.replace(/^./u, (letter) => letter.toUpperCase()) : spaced,
    wanted,
  ]
}

/** The edit that gives a heading its new words or id, and each id that changes by it, such as those of later twins. */
function reword(
  id: string,
  to: HeadingName,
  file: Entry,
  text: TextFile,
  graph: Graph,
): { edit: TextEdit; ids: Map<string, string> } {
  const { publishers } = graph
  const headings = syntaxOf(file.name) === 'markdown' ? publishers.headingsOf(text.text, file) : []
  const index = headings.findIndex((heading) => heading.id === id)
  const heading = headings[index]
  if (heading?.source === undefined || heading.isExplicit) {
    const edit = editOfWrittenId(id, to.heading, text.text, heading && [heading.start, heading.end])
    if (edit) return { edit, ids: new Map([[id, to.heading]]) }
    invalidOption(
      `Cannot tell where ${shownPath(file.path)} sets the id "${id}". Change it by hand, and run this again`,
    )
  }

  const before = heading.source.replace(TRAILER, '')
  const candidates = wordsFor(to.heading, heading.text)
  if (guessesId(candidates[0] as string, file, graph)) refuseGuess(file)
  for (const after of candidates) {
    const at = heading.sourceStart
    const next = publishers.headingsOf(
      text.text.slice(0, at) + after + text.text.slice(at + before.length),
      file,
    )
    const newId = next.length === headings.length ? next[index]?.id : undefined
    if (!newId || (candidates.length > 1 && newId !== to.heading)) continue
    if (
      newId !== id &&
      headings.some((other) => other.id === newId || other.id === idForWords(after, file, graph))
    )
      invalidOption(`${shownPath(file.path)}#${idForWords(after, file, graph)} exists already`)
    const changed = headings.flatMap(({ id: old }, at) => {
      const now = next[at]?.id
      return old && now && old !== now ? [[old, now] as const] : []
    })
    return { edit: { at, before, after }, ids: new Map(changed) }
  }
  return invalidOption(
    `No heading gets the id "${to.heading}" here. Give its words instead, as in '${shownPath(to.path)}#New words'`,
  )
}

/** Whether the last commit has the page, and no such heading or id in it. */
function isUnknownToGit({ path, heading }: HeadingName, file: Entry, graph: Graph): boolean {
  const bytes = contentAt('HEAD', path, file.root.path)
  if (!bytes) return false
  const { text } = new TextFile(path, bytes)
  const headings = syntaxOf(file.name) === 'markdown' ? graph.publishers.headingsOf(text, file) : []
  return !text.includes(heading) && !headings.some(({ id }) => id === heading)
}

export async function planRewording(
  from: HeadingName,
  to: HeadingName,
  inspect: Inspector,
): Promise<{ plan: Plan; uses: Use[] }> {
  const before = await inspect({ keepsAll: true }, 'old')
  const { graph } = before
  const revision = new Revision()
  const [oldFile, newFile] = [pageAt(from, before), pageAt(to, before)]
  const oldId = findId(from.heading, oldFile, revision.textOf(oldFile), graph)
  const newId = findId(to.heading, newFile, revision.textOf(newFile), graph)
  const wasMade = oldId === undefined
  const isSameHeading = oldFile === newFile && oldId === newId
  if (wasMade && newId === undefined) invalidOption(`There is neither ${shown(from)} nor ${shown(to)}`)
  if (!wasMade && newId !== undefined && !isSameHeading)
    invalidOption(`${shown(to)} exists already, and so does ${shown(from)}`)
  if (!wasMade && oldFile !== newFile)
    invalidOption(
      `Move the section to ${shownPath(to.path)} by hand first. Then this command mends the links to it`,
    )

  let ids: Map<string, string>
  if (oldId === undefined) {
    if (isGuessed(newId as string, newFile, graph)) refuseGuess(newFile)
    const gone = /[\s\p{Lu}]/u.test(from.heading) ? idForWords(from.heading, oldFile, graph) : undefined
    ids = new Map([from.heading, gone ?? from.heading].map((id) => [id, newId as string]))
  } else {
    const reworded = reword(oldId, to, oldFile, revision.textOf(oldFile), graph)
    if (!revision.textOf(oldFile).edited([reworded.edit]))
      invalidOption(
        `Cannot write "${to.heading}" into ${shownPath(from.path)}. Reword the heading by hand, and run this again`,
      )
    revision.edit(oldFile, reworded.edit)
    ids = reworded.ids
  }

  const read = idReaderFor(oldFile, graph)
  const successors = new Map([...ids].map(([old, now]) => [read(old), now]))
  const uses = [...graph.uses()]
  const siteHabits = habitsOfSite(uses)
  const [relinks, targets, doubts] = [new Map<Use, string>(), new Map<Use, string>(), new Map()]
  for (const use of uses) {
    const { source, link } = use
    const id = link.fragment === '' || source.file.isLink ? undefined : successors.get(read(idOf(link)))
    if (id === undefined) continue
    const target = targetOf(link)
    if (!target && link.lookup.status === 'unchecked') doubts.set(use, { reason: link.lookup.reason })
    if (target?.path !== oldFile.path || (wasMade && link.verdict === 'found')) continue
    const habits = habitsOf(use, revision.textOf(source.file), siteHabits)
    const toFile =
      oldFile === newFile
        ? link.href
        : source.file === newFile && link.kind !== 'template'
          ? link.href.replace(/^[^#]*/, '')
          : retarget({ link, before: graph, source, target: newFile, now: graph, habits }).proved
    const href = withId(toFile ?? link.href, link, id)
    relinks.set(use, revision.relink(use, href) ?? href)
    targets.set(use, newFile.path)
  }

  if (wasMade && relinks.size === 0 && isUnknownToGit(from, oldFile, graph))
    invalidOption(`There is no ${shown(from)}: the last commit does not have it, and no link leads to it`)

  const [kept] = [...ids.keys()].slice(-1)
  const anchor = `<a id="${(oldId ?? kept ?? '').replaceAll('"', '&quot;')}"></a>`
  const redirect =
    ids.size > 0
      ? `No server sees a fragment, so none can redirect it. To keep the old one, put ${anchor} where the heading was.`
      : undefined
  // Another page may include the heading's, so any link with a fragment that is reworded is at risk.
  const atRisk = uses.filter(
    ({ link }) => targetOf(link) === oldFile || (link.fragment !== '' && successors.has(read(idOf(link)))),
  )
  const plan = {
    before,
    rename: undefined,
    pages: [],
    wasMade,
    revision,
    relinks,
    doubts,
    mended: [],
    inSettings: [],
    targets,
    atRisk,
    redirect,
  }
  return { plan, uses }
}
