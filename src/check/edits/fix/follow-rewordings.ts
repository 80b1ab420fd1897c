// Mends a link whose fragment worked before its heading was reworded in place.
import { once } from '../../../documents/once.js'
import { decode } from '../../../documents/source/decode.js'
import { syntaxOf } from '../../formats/page.js'
import type { Graph } from '../../graph/graph.js'
import { isUnknown, type PageLink, targetOf, type Use } from '../../graph/link.js'
import { groupBy } from '../../group-by.js'
import type { Inspection } from '../../inspect.js'
import type { Entry } from '../../workspace/entry.js'
import { readBlobs } from '../../workspace/git.js'
import { readBytes } from '../../workspace/read.js'
import { idOf, idReaderFor, type Section, sectionsOf, withId } from '../headings.js'
import type { Mend } from './follow-renames.js'
import type { History, Step } from './history.js'
import { successorsOf } from './reworded.js'

const MAX_VERSIONS = 100

/** A page as it was before a step. */
interface Version {
  step: Step
  sections: Section[]
  /** What each section is after the step. */
  successors(): Map<Section, Section>
}

/** The earlier versions of a page, newest first. Each is parsed when it is first asked for. */
function versionsOf(file: Entry, history: History, graph: Graph): (() => Version)[] {
  const changes = [...history.changesOf(file.path)]
    .flatMap(({ step, change }) => (change.old ? { step, blob: change.old.blob } : []))
    .slice(0, MAX_VERSIONS)
  const blobs = readBlobs(
    history.top,
    changes.map(({ blob }) => blob),
  )
  const parse = (bytes: Buffer): Section[] => sectionsOf(decode(bytes).text, file, graph)
  const versions: (() => Version)[] = changes.map(({ step, blob }, index) =>
    once(() => {
      const sections = parse(blobs.get(blob) as Buffer)
      const next = (): Section[] => versions[index - 1]?.().sections ?? parse(readBytes(file))
      return { step, sections, successors: once(() => successorsOf(sections, next())) }
    }),
  )
  return versions
}

/** Today's id of the last heading that had this one. `gone` if it had no successor, and nothing if there was none. */
function trace(
  isWanted: (section: Section) => boolean,
  versions: (() => Version)[],
): { id: string; proof: string } | 'gone' | undefined {
  const last = versions.findIndex((version) => version().sections.some(isWanted))
  let section = versions[last]?.().sections.find(isWanted)
  if (!section) return undefined
  const proofs: string[] = []
  for (const version of versions.slice(0, last + 1).reverse()) {
    const next: Section | undefined = version().successors().get(section)
    if (!next) return 'gone'
    const { name } = version().step
    if (next.heading !== section.heading)
      proofs.push(`${name} reworded "${section.heading}" to "${next.heading}"`)
    else if (next.id !== section.id) proofs.push(`${name} changed the id of "${next.heading}"`)
    section = next
  }
  return section.id === undefined || proofs.length === 0
    ? 'gone'
    : { id: section.id, proof: proofs.join('; ') }
}

/**
 * For each link whose id a heading once had: its mend, or `gone` if that section is no more. Such a link is no slip,
 * however near another id may be.
 */
export function followRewordings(uses: Use[], history: History, graph: Graph): Map<Use, Mend | 'gone'> {
  const mends = new Map<Use, Mend | 'gone'>()
  for (const [file, toFile] of groupBy(uses, ({ link }) => targetOf(link))) {
    if (!file || syntaxOf(file.name) !== 'markdown') continue
    const versions = versionsOf(file, history, graph)
    const read = idReaderFor(file, graph)
    for (const [wanted, toId] of groupBy(toFile, ({ link }) => read(idOf(link)))) {
      const found = trace(({ id }) => id !== undefined && read(id) === wanted, versions)
      for (const use of found ? toId : []) {
        const { link } = use
        mends.set(
          use,
          typeof found === 'object'
            ? { href: withId(link.href, link, found.id), proof: found.proof }
            : 'gone',
        )
      }
    }
  }
  return mends
}

/**
 * The mends of paths, each with its fragment mended too if the new path would leave that unchecked, since nothing would
 * then report it. A link whose section is no more is `gone`, and stays a problem.
 */
export async function withRewordings(
  renamed: Map<Use, Mend>,
  history: History,
  now: Inspection,
): Promise<Map<Use, Mend | 'gone'>> {
  const links = await now.follow(
    Array.from(renamed, ([{ source, link }, { href }]) => ({ href, source, kind: link.kind })),
  )
  const moved = [...renamed].map(([use, mend], index) => ({
    use,
    mend,
    next: { ...use, link: links[index] as PageLink },
  }))
  const unchecked = moved.map(({ next }) => next).filter(({ link }) => isUnknown(link.verdict))
  const reworded = followRewordings(unchecked, history, now.graph)
  return new Map(
    moved.map(({ use, mend, next }) => {
      const more = reworded.get(next)
      return [
        use,
        typeof more === 'object' ? { ...more, proof: `${mend.proof}; ${more.proof}` } : (more ?? mend),
      ]
    }),
  )
}
