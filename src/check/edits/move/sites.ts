// The pages that a move takes out of a generator's site, or brings into one.
import { invalidOption } from '../../../base/options.js'
import type { Inspection } from '../../inspect.js'
import type { OpenSite } from '../../publishers/site/open-site.js'
import { counted } from '../../wording.js'
import type { Entry } from '../../workspace/entry.js'
import { isAtOrBelow, type Rename, renamed } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import { whereaboutsOf } from '../retarget.js'

export interface SitePage {
  file: Entry
  site: OpenSite
}

export function configurationOf({ project }: OpenSite): Entry | undefined {
  const file = project.folder.at(project.config)
  return file?.kind === 'file' ? file : undefined
}

/** The pages that a site publishes in one tree, and that have no address in the other, to which `rename` leads. */
export function pagesLeaving(rename: Rename, one: Inspection, other: Inspection): SitePage[] {
  const sources = new Map(other.sources.map((source) => [source.file.path, source]))
  return one.sources.flatMap(({ file }) => {
    const site = isAtOrBelow(file.path, rename.from) ? one.graph.publishers.siteOf(file) : undefined
    // A file that is written to be read in the repository too keeps that use.
    if (site?.site.roleOf(file) !== 'page' || site.addressesOf(file).length === 0) return []
    const now = sources.get(renamed(file.path, rename))
    if (now?.syntax === 'html') return []
    // An address that is only inferred from the links is not a generator's.
    const isBuilt = now && other.graph.publishers.siteOf(now.file)
    return isBuilt && whereaboutsOf(now.file, other.graph).addresses.length > 0 ? [] : { file, site }
  })
}

/** Only the keeper knows whether the pages are meant to leave the site, or its configuration to follow them. */
export function refuseToUnpublish(pages: SitePage[], { from, to }: Rename): void {
  const [first] = pages
  if (!first) return
  const { generator } = first.site
  const configuration = configurationOf(first.site)
  const where = configuration ? shownPath(configuration.path) : 'the configuration'
  const [what, wayOut] =
    first.file.path === from
      ? [shownPath(from), 'If that is meant, move it by hand']
      : [
          `${counted(pages.length, 'page')} in ${shownPath(from)}`,
          `Move the folder by hand. If its pages are to stay in the site, name the new folder in ${where}`,
        ]
  invalidOption(
    `${what} would leave the site: by ${where}, ${generator} does not publish ${shownPath(renamed(first.file.path, { from, to }))}. ${wayOut}. Then this command mends the links`,
  )
}
