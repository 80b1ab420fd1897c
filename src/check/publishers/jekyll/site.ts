import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { shownPath, withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { footnoteAsGithubs } from '../headings.js'
import { BASE_TAG, fromBaseTag } from '../other-bases.js'
import type { Asked } from '../publisher.js'
import { matchesIn } from '../scanned.js'
import { frontMatterReader, textAt } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import {
  filesIn,
  isInside,
  isMarkdown,
  isMarkdownLink,
  publishedAt,
  resolveAddress,
} from '../site/addresses.js'
import { Parts } from '../site/parts.js'
import { bySomeRule, mayAddIds, mayAddPages, type Plugin } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Addition, Site } from '../site/site.js'
import { filesOnly, Sitemap } from '../site/sitemap.js'
import { additionsOfTemplate, included, writtenIds } from '../site/templates.js'
import { additionsOfAbsent, byWords } from '../unrun-templates.js'
import { followerOnPages, isLeftToPages } from './github-pages.js'
import { additionsOfLoops } from './loops.js'
import { addressOf, dayInUtc, placesIn, withDefaults } from './pages.js'
import type { JekyllOptions } from './reading.js'

const KNOWN_PLUGIN =
  /^(jemoji|jekyll-(avatar|coffeescript|commonmark.*|compose|default-layout|feed|gist|github-metadata|include-cache|last-modified-at|mentions|optional-front-matter|paginate|readme-index|redirect-from|relative-links|remote-theme|sass-converter|seo-tag|sitemap|titles-from-headings|toc|watch)|github-pages)$/
const TAG = /^(?:\{\{-?\s*site\.baseurl\s*-?\}\}\/?)?\{%-?\s*(link|post_url)\s+([^%{}]+?)\s*-?%\}(#.*)?$/
const FILTER =
  /^\{\{-?\s*(["'])([^"']*)\1\s*\|\s*(?:(?:relative|absolute)_url|prepend:\s*site\.baseurl)\s*-?\}\}([^{]*)$/
const BASE = /^(?:\{\{-?\s*site\.(?:baseurl|url|github\.url)\s*-?\}\})+([^{]*)$/
const SETTING = /\{\{-?\s*site\.(?!(?:base)?url\b|github\.url)([\w.-]*\w)\s*-?\}\}/g
const INCLUDE = /\{%-?\s*include(_relative|_cached)?\s+([^\s%]+)/g
/** What the code of a plugin that adds or moves pages has. */
const MAKES_PAGES =
  /Generator|Page\w{0,40}\.new|<\s*(Jekyll::)?Page|static_files|post_(write|read)|permalink|File\.(write|open)|FileUtils/
const BY_AN_INCLUDE = 'An include on the page may make the id'
const REWRITES_LINKS = /\[['"]href['"]\]\s*=[^=]|gsub.{0,200}(\.md|href)/
const KEYS = ['permalink', 'published', 'slug', 'date', 'categor(?:y|ies)', 'redirect_from', 'redirect_to']
/** GitHub Pages builds no page from these unless they have front matter. */
const OF_THE_REPOSITORY =
  /^(readme|licen[cs]e|copying|code_of_conduct|contributing|issue_template|pull_request_template)\./i

/** Jekyll loads every gem of the group `jekyll_plugins`, whatever its name. */
function pluginsAmongGems(gemfile: string): string[] {
  const namesIn = (text: string): string[] => text.match(/(?<=^[ \t]*gem[ \t]+["'])[\w-]+/gm) ?? []
  const grouped = gemfile.match(/^group :jekyll_plugins.*?^end|^gem [^\n]*:jekyll_plugins/gms) ?? []
  return [
    ...namesIn(gemfile).filter((name) => /^(jekyll-|github-pages)/.test(name)),
    ...namesIn(grouped.join('\n')),
  ]
}

export async function open(project: Project): Promise<Site | undefined> {
  const config = project.needed(await project.settings(), project.config)
  const source = project.pagesAt(config.get('source').text ?? '.')
  if (!source) return undefined
  const ownFrontMatter = await frontMatterReader(KEYS)
  const gemfile = textAt(project.folder, 'Gemfile') ?? textAt(project.folder, '../Gemfile')
  const gems = pluginsAmongGems(gemfile ?? '')
  const names = [...config.get('plugins').texts, ...config.get('gems').texts, ...gems]
  // GitHub Pages turns on plugins of its own, and reads no Gemfile.
  const isOnPages = gemfile === undefined || gems.includes('github-pages') || isLeftToPages(source)
  const uses = (name: string) => isOnPages || names.includes(`jekyll-${name}`)
  const scripts = filesIn(source.at(config.get('plugins_dir').text ?? '_plugins')).filter(({ name }) =>
    name.endsWith('.rb'),
  )
  const unknown = [
    ...names.filter((name) => !KNOWN_PLUGIN.test(name) && !name.includes('theme')),
    ...scripts.map(({ name }) => name),
  ].map((name) => ({ name, options: Setting.absent }))
  const isInert = ({ name }: Plugin) =>
    scripts.some((script) => script.name === name && !MAKES_PAGES.test(readSettings(script)))
  const pluginPages = mayAddPages(
    project,
    unknown.filter((plugin) => !isInert(plugin)),
  )
  const pluginIds = mayAddIds(project, unknown)
  // A theme's own repository holds the site that shows it.
  const theme = source.ancestors.find((folder) => folder.at('_layouts') && folder.at('_includes'))
  const placeOf = placesIn(source, config)
  const [includes, layouts] = ['includes', 'layouts'].map((name) =>
    source.at(config.get(`${name}_dir`).text ?? `_${name}`),
  )
  const templates = once(() =>
    [includes, layouts, theme?.at('_includes'), theme?.at('_layouts')].flatMap((folder) => filesIn(folder)),
  )
  const layoutIds = once(() => templates().flatMap(writtenIds))
  const hasBaseTag = once(() => templates().some((file) => BASE_TAG.test(readSettings(file))))
  const mayHaveFrontMatter = ({ name }: Entry) =>
    /\.(md|markdown|mkdn?|mkdown|html?|xml|json|txt|js|s?[ac]ss)$/.test(name)
  const hasFrontMatter = (file: Entry) => mayHaveFrontMatter(file) && ownFrontMatter(file).isSet

  function addFile(map: Sitemap, file: Entry, top: Entry): void {
    const place = placeOf(file)
    if (!place) {
      if (isMarkdown(file)) map.unbuilt(`/${file.pathFrom(top)}`, file, 'Jekyll leaves it out')
      return
    }
    const isIndex =
      /^readme\./i.test(file.name) &&
      uses('readme-index') &&
      !hasFrontMatter(file) &&
      !['md', 'html'].some((end) => file.parent?.at(`index.${end}`))
    const isOptional =
      uses('optional-front-matter') && !place.isCollected && !OF_THE_REPOSITORY.test(file.pathFrom(top))
    if (!hasFrontMatter(file) && !(isMarkdown(file) && (isIndex || isOptional || place.type === 'posts')))
      return
    const frontMatter = withDefaults(ownFrontMatter(file), file.pathFrom(top), place, config)
    const { address, isWhole } = addressOf(
      isIndex ? { ...place, path: place.path.replace(/[^/]*$/, 'index.md') } : place,
      frontMatter,
      config,
    )
    if (!isWhole) {
      map.doubt((to) => to.startsWith(address), 'A permalink cannot be evaluated')
      return
    }
    const built =
      /\/$|\.\w+$/.test(address) && !(isMarkdown(file) && !/(\/|\.html?)$/.test(address))
        ? address
        : `${address}.html`
    const hasOutput =
      !place.isCollected || place.type === 'posts' || config.get('collections', place.type, 'output').flag
    const to = frontMatter.get('redirect_to').texts[0]
    if (frontMatter.get('published').flag === false) map.unbuilt(built, file, 'it is not published')
    else if (!hasOutput) map.unbuilt(built, file, 'its collection has no output')
    else if (to) map.redirect(built, to)
    else {
      map.page(built, file, address)
      // The day of a moment depends on the zone of the machine that builds the site.
      const date = dayInUtc(frontMatter.get('date').text)
      if (date)
        map.alias(addressOf(place, frontMatter.mergedWith(Setting.of({ date })), config).address, file)
    }
    for (const from of frontMatter.get('redirect_from').texts)
      map.redirect(`/${from}`.replace('//', '/').replace(/\/[^/.]+$/, '$&.html'), address)
  }

  const sitemap = once(() => {
    const base = config.get('baseurl')
    // On GitHub Pages, a project's site lies under the name of its repository.
    const map = new Sitemap(project.folder, {
      base: base.isSet || !isOnPages || source.at('CNAME') ? project.base(base) : undefined,
      // With a domain of its own, it lies at the top whatever the setting says.
      isBaseLoose: !base.text || source.children.has('CNAME'),
      hasCleanUrls: true,
    })
    for (const file of filesIn(source)) addFile(map, file, source)
    map.serve('/', source, (file) => placeOf(file)?.isCollected === false && !hasFrontMatter(file))
    map.generated(...config.get('feed', 'path').texts.map((path) => resolveAddress(path, '/').address))
    map.serve('/assets/', theme?.at('assets'))
    for (const [name] of config.get('collections').entries)
      map.serve(
        `/${name}/`,
        source.at(`${config.get('collections_dir').text ?? '.'}/_${name}`),
        (file) => !hasFrontMatter(file),
      )
    map.doubt(
      /^\/(feed[\w/]*\.xml|sitemap\.xml|robots\.txt)$|\/page\/?\d+\/?$/,
      'A plugin may make such a list or feed',
    )
    map.doubt(
      (address) =>
        /^\/assets\/(css|js)\//.test(address) ||
        (address.startsWith('/assets/') && !map.isAmongSources(address)),
      'The theme may have the file',
    )
    pluginPages(map)
    project.addDoubts(map)
    return map
  })

  const postNamed = (name: string): Entry | undefined =>
    filesIn(source).find(
      (file) => placeOf(file)?.type === 'posts' && withoutExtension(file.name) === name.split('/').at(-1),
    )

  const filledIn = (href: string): string =>
    href.replace(SETTING, (whole, path: string) => config.get(...path.split('.')).text ?? whole)

  const follow = followerOnPages(project, source, config, sitemap)

  const locate = (asked: Asked, from: Entry): Lookup => {
    const { href, path } = asked
    const [, tag] = TAG.exec(href) ?? []
    if (tag === 'post_url') {
      const entry = postNamed(path)
      return entry
        ? sitemap().ofSource({ status: 'found', entry })
        : { status: 'dead', message: `No post is named ${path}` }
    }
    if (tag) {
      const starts = [source, source.at(config.get('collections_dir').text ?? '.') ?? source]
      return sitemap().ofSource(bestOf(starts.map((start) => filesOnly(lookUp(start, path))) as [Lookup]))
    }
    if (filledIn(href).startsWith('{')) return sitemap().followInSite(asked, from)
    const asFile = filesOnly(lookUp(path.startsWith('/') ? source : (from.parent as Entry), path))
    const isRewritten =
      isMarkdownLink(asked) &&
      uses('relative-links') &&
      asFile.status === 'found' &&
      isInside(asFile.entry, source)
    if (isRewritten && (isMarkdown(asFile.entry) || placeOf(asFile.entry))) return sitemap().ofSource(asFile)
    const asAddress = follow(asked, from)
    const fromTop = !isThere(asAddress) && hasBaseTag() && fromBaseTag(path, sitemap())
    if (fromTop) return fromTop
    if (isThere(asAddress) || !/\.\w+$/.test(path) || path.endsWith('.html')) return asAddress
    if (asFile.status !== 'found')
      return asAddress.status === 'missing' && path[0] !== '/' ? asFile : asAddress
    if (!isMarkdown(asFile.entry) || !isMarkdownLink(asked) || !isInside(asFile.entry, source))
      return asAddress
    const suggestion = href.replace(path, () => `{% link ${asFile.entry.pathFrom(source)} %}`)
    return {
      status: 'dead',
      message: `Jekyll leaves a link to ${shownPath(asFile.entry.path)} as it is, without jekyll-relative-links`,
      suggestion,
    }
  }

  const includeNamed = (name: string) => includes?.at(name) ?? theme?.at(`_includes/${name}`)
  const usedBy = (text: string) => Array.from(text.matchAll(INCLUDE), ([, , name = '']) => includeNamed(name))
  const parts = new Parts(
    () => filesIn(source).filter(({ name }) => /\.(md|markdown|html)$/.test(name)),
    (page) => usedBy(readSettings(page)),
  )
  const isKramdown =
    (config.get('markdown').text ?? 'kramdown') === 'kramdown' &&
    (config.get('kramdown', 'input').text ?? 'GFM') === 'GFM'

  return {
    url: publishedAt(config.get('url').text, config.get('baseurl').text),
    readingOptions: { idPrefix: config.get('kramdown', 'auto_id_prefix').text } satisfies JekyllOptions,
    sitemap,
    locate,
    rewritesLinks: once(() => scripts.some((script) => REWRITES_LINKS.test(readSettings(script)))),
    roleOf(file) {
      if (isInside(file, includes) && isMarkdown(file) && parts.takersOf(file).length > 0) return 'page'
      if (isInside(file, includes) || isInside(file, layouts) || isInside(file, source.at('_sass')))
        return 'template'
      const place = isInside(file, source) ? placeOf(file) : undefined
      // A draft, or a file that a plugin may build.
      if (!place)
        return isInside(file, source) && hasFrontMatter(file) && file.pathFrom(source)[0] === '_'
          ? 'shared'
          : undefined
      if (hasFrontMatter(file) || place.type === 'posts')
        return isOnPages && source.children.has('.git') && !place.isCollected ? 'shared' : 'page'
      return isMarkdown(file) && uses('optional-front-matter') ? 'shared' : undefined
    },
    addressIn(written) {
      const href = filledIn(written)
      if (!/\{[{%]/.test(href)) return href
      const [, , path, fragment = ''] = TAG.exec(href) ?? []
      if (path) return path + fragment
      const [, , filtered, rest = ''] = FILTER.exec(href) ?? []
      const address = filtered === undefined ? BASE.exec(href)?.[1] : filtered + rest
      return address === undefined || /^\w+:/.test(address) ? address : `/${address.replace(/^\/+/, '')}`
    },
    idFor: footnoteAsGithubs,
    additionsTo(page, file) {
      const additions = matchesIn(page, INCLUDE).flatMap(([, way, name = '']): Addition[] => {
        const part = way === '_relative' ? file.parent?.at(name) : includeNamed(name)
        if (!part) return additionsOfAbsent(withoutExtension(name), BY_AN_INCLUDE)
        return isMarkdown(part) ? [included(part)] : additionsOfTemplate(part, usedBy, BY_AN_INCLUDE)
      })
      additions.push(...additionsOfLoops(page))
      if (page.isStub) additions.push({ reason: 'A layout writes the page', isOwn: true })
      if (!isKramdown) additions.push(bySomeRule(page, 'The rule for the ids of headings is not known'))
      return [
        ...byWords(additions, file),
        ...pluginIds(page, file),
        { ids: [...layoutIds(), 'markdown-toc', 'main-content'] },
      ]
    },
    redirectFor: (old, now) =>
      `The plugin jekyll-redirect-from redirects with this in the front matter of ${shownPath(now.path)}: redirect_from: ${old.address}`,
  }
}
