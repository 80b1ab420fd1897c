// GitHub Pages puts the site of each of an owner's repositories under its name, on the host of the owner's own site.
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import type { Lookup } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import { textAt } from '../settings/files.js'
import type { Setting } from '../settings/setting.js'
import { filesIn } from '../site/addresses.js'
import type { Project } from '../site/project.js'
import type { Site } from '../site/site.js'
import type { Sitemap } from '../site/sitemap.js'

const OF_OTHER_REPOSITORY: Lookup = {
  status: 'unchecked',
  reason: 'GitHub Pages may have the site of another repository there',
}
const NAME_OF_REPOSITORY = /(?<=github\.com[/:][\w-]+\/|\.github\.io\/|^repository:\W*[\w-]+\/)[\w.-]+/gm
const NAMING_FILES = ['.git/config', 'README.md', 'index.md', 'package.json']
const OTHER_BUILDERS = /^(netlify\.toml|vercel\.json|\.gitlab-ci\.yml|\.nojekyll|_plugins)$/

/** Whether a site lies where GitHub Pages would build it, and nothing shows that it is built in another way. */
export function isLeftToPages(source: Entry): boolean {
  const top = source.name === 'docs' && !source.at('.git') ? source.parent : source
  if (!top?.at('.git')) return false
  const names = [...source.children.keys(), ...top.children.keys()]
  const deploys = (workflow: Entry) =>
    /jekyll b(?:(?!jekyll b)[\s\S])*(deploy|gh-pages)/i.test(readSettings(workflow))
  return (
    !names.some((name) => OTHER_BUILDERS.test(name)) && !filesIn(top.at('.github/workflows')).some(deploys)
  )
}

/** Follows a link as a browser does. Its first step may be the name of this repository, or of another. */
export function followerOnPages(
  project: Project,
  source: Entry,
  config: Setting,
  sitemap: () => Sitemap,
): Site['locate'] {
  const isOwners = /\.github\.io\/?$/.test(config.get('url').text ?? '')
  const ownNames = once(() => {
    const texts = [source, source.root].flatMap((folder) =>
      [project.config, ...NAMING_FILES].map((path) => textAt(folder, path)),
    )
    return new Set(
      texts
        .join('\n')
        .match(NAME_OF_REPOSITORY)
        ?.map((name) => name.replace(/\.git$/, '')),
    )
  })
  const firstSteps = once(() => {
    const addresses = filesIn(source).flatMap((file) => sitemap().addressesOf(file))
    return new Set(addresses.map((address) => address.split('/')[1]))
  })

  return (asked, from) => {
    const [, first, rest] = /^\/([^/]+)(\/.+)?/.exec(asked.path) ?? []
    if (first === undefined || config.get('baseurl').text) return sitemap().follow(asked, from)
    // Without its first step, a path of one step would always lead to the front page.
    const mayBeOwnName = rest !== undefined || ownNames().has(first)
    const lookup = mayBeOwnName ? sitemap().follow(asked, from) : sitemap().followInSite(asked, from)
    const mayBeOther =
      lookup.status === 'missing' &&
      (isOwners || (rest !== undefined && source.children.has('CNAME'))) &&
      !/\.(md|html)$/.test(first) &&
      !source.at(first) &&
      !firstSteps().has(first)
    return mayBeOther ? OF_OTHER_REPOSITORY : lookup
  }
}
