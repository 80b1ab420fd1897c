// The plugins of a configuration of Docusaurus, and what each does to the site.
import { posix } from 'node:path'
import { once } from '../../../documents/once.js'
import { Setting } from '../settings/setting.js'
import { codeOfPlugins, hooksIn, makersOfPages, type Plugin, pluginsIn } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Sitemap } from '../site/sitemap.js'
import type { ContentFolder, ContentKind } from './content.js'

const KINDS: ContentKind[] = ['docs', 'blog', 'pages']
const KNOWN_PLUGIN =
  /(^|[/-])(content-(docs|blog|pages)|client-redirects|ideal-image|pwa|sitemap|google-[\w-]{1,99}|vercel-analytics|sass|svgr|rsdoctor|image-zoom|[\w-]{0,99}search[\w-]{0,99}|mermaid|live-codeblock|classic)$/
const KNOWN_MARKDOWN_PLUGIN = /npm2yarn|remark-math|katex|remark-gfm|mermaid/
const WRAPPED = /(?:require\(|import (?!type|\{).{0,200} from )['"]@docusaurus\/plugin-content-(\w+)['"]/

/** The plugins of a configuration, with those that the classic preset stands for. */
export function pluginsOf(config: Setting): Plugin[] {
  const presets = pluginsIn(config.get('presets'))
  const own = [config.get('plugins'), config.get('themes')].flatMap(pluginsIn)
  const isClassic = ({ name }: Plugin) => name.endsWith('classic')
  const hasContent = own.some(({ name }) => name.includes('content-'))
  // Under a condition there may be two. The last is the one that holds when nothing is set.
  const classics = presets.filter(isClassic).reverse()
  if (classics.length === 0 && !hasContent) classics.push(presets[0] ?? { name: '', options: Setting.absent })
  const preset = classics.flatMap(({ options }) =>
    KINDS.map((kind) => ({ name: `content-${kind}`, options: options.get(kind) })),
  )
  return [...preset.filter(({ options }) => options.flag !== false), ...presets, ...own]
}

/** What content a plugin reads. One of the site's own may wrap that of Docusaurus, and then takes the same options. */
export function kindOf(project: Project, plugin: Plugin): ContentKind | undefined {
  const named = KINDS.find((kind) => plugin.name.endsWith(`content-${kind}`))
  if (named || plugin.name.endsWith(project.config)) return named
  const wrapped = WRAPPED.exec(codeOfPlugins(project, [plugin]))?.[1]
  return KINDS.find((kind) => kind === wrapped)
}

/** The plugins that may make pages which no source shows. One that reads a folder that is not known is among them. */
export function unknownAmong(project: Project, plugins: Plugin[]): Plugin[] {
  const isUnknown = ({ name, options }: Plugin) =>
    !KNOWN_PLUGIN.test(name) || (name.includes('content-') && options.get('path').isUnknown)
  return makersOfPages(project, plugins.filter(isUnknown))
}

/** The plugins for Markdown that are not known. */
export const markdownPluginsOf = (config: Setting, contents: ContentFolder[]): Plugin[] =>
  [
    ...contents.flatMap(({ options }) =>
      options.entries.flatMap(([key, list]) => (/(remark|rehype)Plugins$/i.test(key) ? pluginsIn(list) : [])),
    ),
    ...hooksIn(config.get('markdown'), 'markdown', ['preprocessor']),
  ].filter(({ name }) => !KNOWN_MARKDOWN_PLUGIN.test(name))

/** `options` are those of the client-redirects plugin. */
export function addRedirects(map: Sitemap, project: Project, options: Setting): void {
  for (const rule of options.get('redirects').items)
    for (const from of rule.get('from').texts) map.redirect(posix.join(from, '/'), rule.get('to').text ?? '/')
  if (options.get('fromExtensions').isSet) map.mayRedirect(/\.html?$/, 'A plugin may redirect the address')
  const creator = hooksIn(options, 'redirects', ['createRedirects'])
  const code = once(() => codeOfPlugins(project, creator))
  // The function is given the address of each page, and changes its start or looks it up.
  if (creator.length > 0)
    map.mayRedirect(
      (to) => map.endsLikeAPage(to) || code().includes(posix.basename(to)),
      'A function of the configuration may redirect the address',
    )
  if (
    options.get('redirects').isOpen ||
    options.get('redirects').items.some((rule) => rule.get('from').isOpen)
  )
    map.mayRedirect(
      (to) => map.endsLikeAPage(to) || !map.isAmongSources(to),
      'The redirects cannot be evaluated',
    )
}
