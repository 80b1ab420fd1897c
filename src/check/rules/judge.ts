import type { Page } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import type { Link, Verdict } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { faultOfPath } from './file-faults.js'
import { FragmentJudge } from './fragments.js'

/** Gives links their verdicts. */
export class Judge {
  readonly #fragments: FragmentJudge

  /** `read` gives the page of a file that is linked to, and was not among those to check. */
  constructor(
    readonly graph: Graph,
    read: (file: Entry) => Promise<Page>,
  ) {
    this.#fragments = new FragmentJudge(graph, read)
  }

  /** Fragments are looked for file by file, so that one file's ids are unpacked at a time. */
  async settle(links: Link[]): Promise<void> {
    const waiting = new Map<Entry, Link[]>()
    for (const link of links) {
      link.verdict = this.#verdictOfPath(link)
      if (link.verdict || link.lookup.status !== 'found') continue
      const file = link.lookup.shown ?? link.lookup.entry
      const others = waiting.get(file)
      if (others) others.push(link)
      else waiting.set(file, [link])
    }
    for (const [file, toFile] of waiting) await this.#fragments.settle(file, toFile)
  }

  /** Nothing if it depends on the fragment. */
  #verdictOfPath(link: Link): Verdict | undefined {
    const { lookup, fragment } = link
    if (lookup.status === 'external') return 'external'
    if (lookup.status === 'unchecked') return { reason: lookup.reason }
    if (lookup.status === 'generated') return fragment === '' ? 'found' : { reason: lookup.reason }
    if (lookup.status !== 'found') return faultOfPath(link, lookup, this.graph)
    if (lookup.entry.kind === 'outside') return { reason: 'A symbolic link leads out of the root' }
    if (lookup.entry.kind === 'special') return faultOfPath(link, lookup, this.graph)
    return fragment === '' ? 'found' : undefined
  }
}
