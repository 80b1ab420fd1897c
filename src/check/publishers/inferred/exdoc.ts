// ExDoc builds the files that `mix.exs` lists into one folder, and finds each by its name alone.
import { factOf } from '../../workspace/facts.js'
import { type Lookup, stepsOf } from '../../workspace/lookup.js'
import { withoutExtension } from '../../workspace/paths.js'
import type { SiteFolder } from './signs.js'

const EXTRA = /(?<=")[\w./-]+\.(md|livemd|cheatmd)(?=")/g

/** `guides/V2.12.md` is built as `v2-12.html`. */
const pageNameOf = (path: string): string =>
  withoutExtension(stepsOf(path).names.at(-1) ?? '')
    .toLowerCase()
    .replace(/[^\w]+/g, '-')

const extrasIn = factOf((text) => new Map(text.match(EXTRA)?.map((path) => [pageNameOf(path), path])))

/** The listed file that a link to a source or to a built page names, whatever its folders. */
export function findExtra(path: string, { folder, sign }: SiteFolder): Lookup | undefined {
  const project = sign === 'mix.exs' && /\.(\w*md|html)$/.test(path) ? folder.at(sign) : undefined
  const listed = project && extrasIn(project).get(pageNameOf(path))
  const entry = listed === undefined ? undefined : folder.at(listed)
  return entry && { status: 'found', entry }
}
