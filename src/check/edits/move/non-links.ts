// Rewrites what is no link, but is certain to break: the imports of pages, and the targets of a site's redirects.
import { basename } from 'node:path'
import type { Inspection } from '../../inspect.js'
import type { Entry } from '../../workspace/entry.js'
import { isAtOrBelow, type Rename, renamed } from '../../workspace/overlay.js'
import { shownPath, withoutExtension } from '../../workspace/paths.js'
import { readBytes } from '../../workspace/read.js'
import type { TextEdit } from '../text-file.js'
import { importEdits, mayImport } from './imports.js'
import type { Plan } from './plan.js'
import { ruleEdits, rulesOf } from './redirect-rules.js'
import { readdresser } from './redirects.js'

/** Adds the edits to the plan's revision, and gives them for the report. */
export function mendNonLinks(
  { before, revision, pages, wasMade }: Plan,
  rename: Rename,
  after: Inspection,
): Plan['mended'] {
  const mended: Plan['mended'] = []
  function mend(file: Entry, editsOf: (text: string) => TextEdit[]): void {
    const text = revision.textOf(file)
    const edits = editsOf(text.text).filter((edit) => text.canHold(edit.after))
    for (const edit of edits) {
      revision.edit(file, edit)
      const place = { file: shownPath(renamed(file.path, rename)), ...text.lines.positionAt(edit.at) }
      mended.push({ ...place, link: edit.before, now: edit.after })
    }
  }

  const name = withoutExtension(basename(rename.from))
  const made = wasMade ? after.sources[0]?.file.root : undefined
  for (const { file, syntax } of before.sources) {
    if (syntax !== 'markdown' || file.isLink || !mayImport(file, before.graph)) continue
    if (isAtOrBelow(file.path, rename.from) || holds(file, name))
      mend(file, (text) => importEdits(file, text, before.graph, rename, made))
  }

  for (const site of new Set(pages.flatMap((page) => page.site ?? []))) {
    const rules = rulesOf(site)
    // A page that went to another site, or whose old address another page has, leaves a choice to the keeper.
    const own = pages.filter(({ old, now, site: oldSite }) => {
      const newSite = oldSite === site ? after.graph.publishers.siteOf(now.file) : undefined
      const isSameSite = newSite?.project.folder.path === renamed(site.project.folder.path, rename)
      return isSameSite && old.address && newSite.site.sitemap().at(old.address).status !== 'found'
    })
    if (rules && !rules.isLink) mend(rules, (text) => ruleEdits(text, readdresser(own)))
  }
  return mended
}

/** A page that cannot be read is a problem of the check, and has no import to mend. */
function holds(file: Entry, name: string): boolean {
  try {
    return readBytes(file).includes(name)
  } catch {
    return false
  }
}
