import type { PageLink } from '../graph/link.js'
import { isInManual } from '../publishers/inferred/signs.js'
import type { Publishers } from '../publishers/publishers.js'

export const FOR_THE_HOST = /^(readme|contributing|changelog)\b/i

/** Who reads a file. A generator is partly known if it has a plugin or a setting that is not. */
export type Reader = 'host' | 'known' | 'partly known' | 'inferred'

export function readerOf({ kind, source: { file } }: PageLink, publishers: Publishers): Reader {
  const site = publishers.siteOf(file)
  if (site) return site.notices.length > 0 ? 'partly known' : 'known'
  const isBesideGenerator =
    publishers.isUnderGenerator(file) && !FOR_THE_HOST.test(file.name) && isInManual(file)
  // The host makes no link of a component.
  return publishers.isInferredPage(file) || isBesideGenerator || kind === 'component' ? 'inferred' : 'host'
}
