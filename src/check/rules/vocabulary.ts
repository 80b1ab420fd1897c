import { type Fault, isFault, type PageLink } from '../graph/link.js'
import { wordsOf } from '../words.js'
import { readSettings } from '../workspace/read.js'
import type { SourceFile } from '../workspace/sources.js'

/** A link's own fragment is no evidence that its words exist. */
const FRAGMENT = /#[^\s#"'<>)\]]+/g

/**
 * Makes a suggestion certain if it mends only slips. A word that the site's text uses is none: `#contracts` may name a
 * heading that is gone, however near it is to `#contacts`.
 */
export function confirmSlips(links: PageLink[], sources: SourceFile[]): void {
  const faults = links.flatMap(({ verdict }): Fault | [] =>
    isFault(verdict) && verdict.slips ? verdict : [],
  )
  const unseen = new Set(faults.flatMap(({ slips = [] }) => slips))
  for (const { file, syntax } of sources) {
    if (unseen.size === 0) return
    if (syntax === 'data' && !file.name.endsWith('.ipynb')) continue
    for (const word of wordsOf(readSettings(file).replace(FRAGMENT, ' '))) unseen.delete(word)
  }
  for (const fault of faults) fault.isCertain = fault.slips?.every((word) => unseen.has(word))
}
