// A site's configuration that was edited by hand, together with the move of a folder that it names.
import { isFault } from '../../graph/link.js'
import type { Inspection } from '../../inspect.js'
import { type Rename, renamed, reversed } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import { readBytes } from '../../workspace/read.js'
import { contentAt, lastCommitWith } from './past.js'
import { type Doubt, placeOf } from './plan.js'
import { configurationOf, pagesLeaving } from './sites.js'

/**
 * Pages that seem to come into a site by a move that was made by hand may have been in it all along, under another
 * configuration. This gives each such file of settings as it was, or nothing for it if git cannot tell.
 */
export function settingsBefore(
  rename: Rename,
  old: Inspection,
  now: Inspection,
): Map<string, Buffer | undefined> {
  const sites = new Set(pagesLeaving(reversed(rename), now, old).map(({ site }) => site))
  const settings = new Map<string, Buffer | undefined>()
  for (const file of [...sites].flatMap((site) => configurationOf(site) ?? [])) {
    const path = renamed(file.path, reversed(rename))
    const commit = lastCommitWith(rename.from, file.root.path)
    const content = commit ? contentAt(commit, path, file.root.path) : undefined
    if (!content?.equals(readBytes(file))) settings.set(path, content)
  }
  return settings
}

/** A configuration that was edited by hand is not rewritten, since its links were read from its old text. */
export function doubtsInSettings(
  settings: Map<string, Buffer | undefined>,
  rename: Rename,
  now: Inspection,
): Doubt[] {
  const uses = settings.size > 0 ? [...now.graph.uses()] : []
  return [...settings].flatMap(([old, content]) => {
    const path = renamed(old, rename)
    const unknown =
      'git does not have this file as it was, so a link to an old address may be left. Run check'
    if (!content) return { file: shownPath(path), line: 1, column: 1, link: '', reason: unknown }
    return uses
      .filter(({ source, link }) => source.file.path === path && isFault(link.verdict))
      .map((use) => ({ ...placeOf(use, undefined), reason: 'It is dead, in a file that was edited by hand' }))
  })
}
