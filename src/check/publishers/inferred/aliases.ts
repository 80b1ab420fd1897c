import type { Entry } from '../../workspace/entry.js'
import { type Lookup, lookUp } from '../../workspace/lookup.js'

/** `@/a`, `~/a`, `@assets/a` and `$lib/a`: a bundler's or a generator's name for a folder. */
const ALIAS = /^[~@$]+\/?(?=.*\/)|^[~@]\//

/** What a path with an alias reaches from a folder above its page. Nothing if no such folder has the way to it. */
export function findByAlias(path: string, from: Entry): Lookup | undefined {
  if (!ALIAS.test(path)) return undefined
  const rest = path.replace(ALIAS, '')
  // Zola's `@/` is the folder of content.
  const content = /^@\/.*\.md$/.test(path) && from.ancestors.findLast(({ name }) => name === 'content')
  if (content) return lookUp(content, rest)
  const starts = from.ancestors.flatMap((folder) => [folder, folder.at('src') ?? []].flat())
  const lookups = starts.map((start) => lookUp(start, rest))
  return (
    lookups.find(({ status }) => status === 'found') ??
    lookups.find((lookup) => lookup.status === 'missing' && lookup.names.length === 1 && rest.includes('/'))
  )
}
