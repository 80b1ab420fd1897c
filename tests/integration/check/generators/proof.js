// Builds a site with its real generator, and compares the verdicts on its source with those on what was built.
import { execFile } from 'node:child_process'
import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { join, posix } from 'node:path'
import { promisify } from 'node:util'
import { slug } from 'github-slugger'
import { check } from '../../../../dist/check/index.js'
import { writeFiles } from '../../../support/sites.js'
import { HEADINGS } from './headings.js'

/** A page with front matter and the heading `Run`. */
export const page = (frontMatter = '', body = '') =>
  `---\ntitle: Title\n${frontMatter}\n---\n\n# Title\n\nText.\n\n## Run\n\n${body}\n`

export const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'

export const node = (script, ...args) => [process.execPath, script, ...args]

const headingsOf = (site) => [...HEADINGS, ...(site.headings ?? [])]

/** Every way in which people spell a link to a source. Most are dead under any one generator. */
function spellingsOf(target, from, { base = '/', prefix = '' }) {
  const relative = posix.relative(posix.dirname(from), target)
  const bare = (path) => path.replace(/\.\w+$/, '')
  const folder = (path) => `${bare(path).replace(/(^|\/)(_?index|README)$/, '') || '.'}/`
  const top = base + prefix
  return [
    ...[`${relative}#run`, `${relative}#gone`, bare(relative), `${bare(relative)}.html`],
    ...[folder(relative), `../${folder(relative)}#run`],
    ...[`/${target}`, `/${prefix}${bare(target)}`, `${top}${bare(target)}.html#run`],
    ...[`${top}${folder(target)}#run`, `${top}${folder(target).toLowerCase()}#gone`],
  ].map((href) => href.replaceAll(' ', '%20').replace('/./', '/'))
}

/** The links of each page that holds some, as Markdown. An entry that is only an address becomes a plain link. */
function linksOf(site) {
  const targets = [
    ...Object.keys(site.pages).filter((path) => /\.mdx?$/.test(path)),
    'gone.md',
    'guide/gone.md',
  ]
  return Object.keys(site.from).flatMap((from, at) => {
    const spellings = targets.flatMap((target) => spellingsOf(target, from, site))
    return [...new Set([...(at === 0 ? site.links : []), ...spellings])].map((link) => ({
      from,
      markdown: /^[[!<]|^\{\w/.test(link) ? link : `[x](${link})`,
    }))
  })
}

const marked = ({ markdown }, index) => `L${index}start ${markdown} L${index}end`

/** The site's files. `more` is added to its page of headings. */
function filesOf(site, more = '') {
  const links = linksOf(site)
  const holding = (from) => links.flatMap((link, index) => (link.from === from ? marked(link, index) : []))
  const pages = {
    ...site.pages,
    ...Object.fromEntries(Object.keys(site.from).map((from) => [from, page('', holding(from).join('\n\n'))])),
    'headings.md': page('', [...headingsOf(site).map((text) => `### ${text}`), more].join('\n\n')),
  }
  const inFolder = Object.entries(pages).map(([path, text]) => [posix.join(site.folder, path), text])
  return { ...site.files, ...Object.fromEntries(inFolder) }
}

/** Writes the site to `source` and builds it under `out`, both in the working folder. */
export async function build(site) {
  writeFiles('source', filesOf(site))
  if (site.modules && !existsSync('source/node_modules')) symlinkSync(site.modules(), 'source/node_modules')
  const [program, ...args] = site.command(join(process.cwd(), 'out', site.base ?? ''))
  // Vitest sets variables such as MODE, by which Astro would build drafts.
  const { PATH, HOME } = process.env
  const env = { PATH, HOME, LC_ALL: 'C.UTF-8', NODE_ENV: 'production', ...site.environment?.() }
  await promisify(execFile)(program, args, { cwd: 'source', env, maxBuffer: 2 ** 26 })
}

const builtPath = (site, path) => posix.join('out', site.base ?? '', path)

function verdictIn({ problems, uncheckedLinks }, isOfLink) {
  return problems.some(isOfLink) ? 'dead' : uncheckedLinks.some(isOfLink) ? 'unknown' : 'sound'
}

/** Checks the source, with `more` on the page of headings, and tells the verdict on the line that holds a text. */
async function checkSource(site, more) {
  const files = filesOf(site, more)
  writeFiles('source', files)
  const report = await check(['source'], { root: 'source' })
  const verdictOn = (path, text) => {
    const name = posix.join(site.folder, path)
    const number = files[name].split('\n').findIndex((line) => line.includes(text)) + 1
    return verdictIn(report, ({ file, line }) => file === `source/${name}` && line === number)
  }
  return { report, verdictOn }
}

/** The ids of the built page of headings, and its headings as other generators would spell them. */
function fragmentsFor(site) {
  const html = readFileSync(builtPath(site, site.builtHeadings), 'utf8')
  const ofHeadings = /<(?:h3|section)\b[^>]*\sid=(?:"([^"]+)"|([^\s">]+))/g
  const built = Array.from(html.matchAll(ofHeadings), (match) => match[1] ?? match[2])
  const guessed = headingsOf(site).flatMap((text) => [slug(text), text.replace(/\W+/g, '-')])
  const repeats = ['twice-2', 'twice-3', 'twice-9', 'twice_2', 'twice_9', 'own-id', 'own_id_2']
  return [...new Set(site.resolvesSlugs ? built : [...built, ...guessed, ...repeats])].filter(Boolean)
}

/** Each link with its verdict in the source and in the built site. One that is not built as a link is dead there. */
export async function compare(site) {
  const fragments = fragmentsFor(site).map((id) => `#${encodeURIComponent(id)}`)
  const onHeadings = fragments.map((href) => `<a href="${href}">x</a>`)
  const { report, verdictOn } = await checkSource(site, onHeadings.join('\n\n'))

  // No generator touches a raw link to a fragment, so these need no second build.
  const address = posix.join(site.base ?? '/', site.builtHeadings)
  writeFiles('out', { 'probe.html': fragments.map((href) => `<a href="${address}${href}">x</a>`).join('\n') })
  const built = await check(['out'], { root: 'out', cleanUrls: site.cleanUrls ?? false })

  const pages = new Map(
    Object.values(site.from).map((path) => [path, readFileSync(builtPath(site, path), 'utf8')]),
  )
  // GitHub Pages answers `page` with `page.html`, but not `page/`.
  const lacksIndex = (href, from) => {
    const { pathname } = new URL(href, `file://${site.base ?? '/'}${from}`)
    return pathname.endsWith('/') && !existsSync(`out${decodeURIComponent(pathname)}index.html`)
  }
  const links = linksOf(site).map(({ from, markdown }, index) => {
    const [html] = new RegExp(`L${index}start.*?L${index}end`, 's').exec(pages.get(site.from[from]))
    const href = /\s(?:href|src)=(?:"([^"]*)"|([^\s>]+))/.exec(html)?.slice(1).join('')
    const isOfLink = ({ file, link }) => file === builtPath(site, site.from[from]) && link === href
    return {
      link: `${from}: ${markdown}`,
      href,
      source: verdictOn(from, `L${index}start`),
      built:
        href !== undefined && verdictIn(built, isOfLink) === 'sound' && !lacksIndex(href, site.from[from])
          ? 'sound'
          : 'dead',
    }
  })
  const ids = fragments.map((href, index) => ({
    link: decodeURIComponent(href),
    source: verdictOn('headings.md', onHeadings[index]),
    built: verdictIn(built, ({ link }) => link === address + href),
  }))
  return { flavors: report.flavors, verdicts: [...links, ...ids] }
}
