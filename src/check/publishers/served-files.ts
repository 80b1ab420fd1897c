import type { Entry } from '../workspace/entry.js'
import { isThere } from '../workspace/lookup.js'
import { type Redirect, redirected, redirectsIn } from './hosts/redirects.js'
import { type WebServer, webServer } from './hosts/web-server.js'
import type { Projects } from './projects.js'
import type { Publisher } from './publisher.js'

/** Publishes every file but Markdown: as a built site with its host's redirects, or as a part of a generator's source. */
export function servedFiles(projects: Projects, options: WebServer): Publisher {
  const server = webServer(options)
  const redirects = new Map<Entry, Redirect[]>()
  const siteOf = (file: Entry) => projects.sitesAround(file).find((site) => site.addressesOf(file).length > 0)
  const builderOf = (file: Entry) => projects.sitesAround(file).find(({ site }) => site.roleOf(file))

  return {
    locate(asked, from) {
      const lookup = server.locate(asked, from)
      if (isThere(lookup) || from.syntax === 'data') return lookup
      const { file, top } = from
      const site = siteOf(file)
      if (site) return asked.href.startsWith('{') ? site.locate(asked, from) : site.follow(asked, file)
      if (!redirects.has(top))
        redirects.set(top, redirectsIn([top.at('public'), top.at('static'), top, ...top.ancestors]))
      const rules = redirects.get(top) as Redirect[]
      const at = (address: string) => server.locate({ ...asked, path: address.replaceAll('%', '%25') }, from)
      return (rules.length > 0 && redirected(asked, `/${file.pathFrom(top)}`, rules, at)) || lookup
    },
    idsOf(file, page) {
      const rules = server.idsOf(file, page)
      const isTemplate = () => /^(jekyll|hugo)$/.test(builderOf(file)?.generator ?? '')
      return {
        ...rules,
        whyUnknown: (id) => (isTemplate() ? 'A template writes a part of the page' : rules.whyUnknown?.(id)),
      }
    },
    addressIn: (href, from) => builderOf(from.file)?.addressIn(href, from),
    addressesOf: (file) => siteOf(file)?.addressesOf(file) ?? [],
  }
}
