// What a repository's history tells of its dead links.
import { join } from 'node:path'
import { syntaxOf } from '../formats/page.js'
import type { PageLink } from '../graph/link.js'
import { git } from '../workspace/git.js'
import { lastChanges, type Version } from '../workspace/git-changes.js'
import { upFrom } from '../workspace/paths.js'

const MONTH_SECONDS = 30 * 24 * 60 * 60
const MAX_COMMITS = 10_000
const PAGE_ENDING = /([\\/](_?index|readme))?\.(mdx?|html)$/i

/** The branch as it was a month before its last commit. No clock is asked, so a commit always gets the same report. */
export function commitOfLastMonth(top: string): string | undefined {
  const first = (...flags: string[]): string =>
    git(top, ['rev-list', '--first-parent', '--max-count=1', ...flags, 'HEAD', '--']).toString()
  const now = Number.parseInt(first('--timestamp'), 10)
  return first(`--min-age=${now - MONTH_SECONDS}`).trim() || undefined
}

const asPage = (path: string): string => path.replace(PAGE_ENDING, '').toLowerCase()

/** Where a link finds no file, if that is what is wrong with it. */
export const missingPathOf = ({ lookup }: PageLink): string | undefined =>
  lookup.status === 'missing' ? join(lookup.folder.path, ...lookup.names) : undefined

export interface Past {
  /** Whether the repository once had a file or a folder where a link finds none. */
  wasThere(link: PageLink): boolean
  /** The earlier versions of its Markdown, newest first. */
  pages: Version[]
}

export function pastOf(top: string): Past {
  const changes = lastChanges(top, MAX_COMMITS)
  const deleted = new Set(changes.flatMap(({ old, path }) => (old && !path ? old.path : [])))
  const former = new Set([...deleted].flatMap(upFrom).map(asPage))
  return {
    wasThere: (link) => former.has(asPage(missingPathOf(link) ?? '')),
    pages: changes.flatMap(({ old }) => (old && syntaxOf(old.path) === 'markdown' ? old : [])),
  }
}
