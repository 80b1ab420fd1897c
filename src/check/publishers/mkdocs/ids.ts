import { lettersOf } from '../../words.js'
import { matchesIn } from '../scanned.js'
import { bySomeRule, mayAddIds, type Plugin } from '../site/plugins.js'
import type { Project } from '../site/project.js'
import type { Addition, Site } from '../site/site.js'
import { byWords } from '../unrun-templates.js'
import { slugifyOf } from './config.js'

const KNOWN_EXTENSION =
  /^(pymdownx\..*|abbr|admonition|attr_list|callouts|codehilite|def_list|extra|fenced_code|footnotes|markdown_include.*|md_in_html|mdx_(include|math|truly_sane_lists)|meta|mkdocs-click|nl2br|sane_lists|smarty|tables|toc)$/
const OBJECT = /^[ \t]*::: ?([\w.-]+)/gm
const TAB = /^[ \t]*(?:===[+!]* +"|\/{3,} *tab *\|)(.*)/gm
/** A line that a script replaces, such as `GENERATED_CONTENT`. */
const PLACEHOLDER = /^[<!{%@$[ -]*[A-Z]+(?:_[A-Z]+)+[>}%@$\] \r-]*$/m
const JINJA = /^[ \t]*\{(\{|%-?\s*(for|call)\b)/gm

/** What extensions, plugins and hooks add to the ids of a page. */
export function additionsBy(
  project: Project,
  extensions: Plugin[],
  plugins: Plugin[],
  unknown: Plugin[],
  isNamedByHook: (name: string) => boolean,
): Site['additionsTo'] {
  const optionsOf = (wanted: string) => extensions.find(({ name }) => name === wanted)?.options
  const slugify = optionsOf('toc')?.get('slugify')
  const isSlugUnknown = slugify !== undefined && slugifyOf(slugify) === undefined
  if (isSlugUnknown)
    project.notice("the slugify of toc is not known, so any spelling of a heading's letters is unchecked")
  const pluginIds = mayAddIds(project, [
    ...extensions.filter(({ name }) => !KNOWN_EXTENSION.test(name)),
    ...unknown,
  ])
  const hasTags = plugins.some(({ name }) => name === 'tags')
  const hasJinja = unknown.length > 0 || plugins.some(({ name }) => /macros|markdownextradata/.test(name))

  return (page, file) => {
    const additions: Addition[] = [
      ...matchesIn(page, OBJECT).map(([, name = '']) => ({
        reason: 'A plugin writes a part of the page from code',
        // The ids of mkdocstrings start with the package of the object.
        affects: name.startsWith('mkdocs-')
          ? undefined
          : (id: string) => id.startsWith(name.split('.')[0] as string),
      })),
      ...pluginIds(page, file),
      { reason: 'An extension numbers such ids', affects: (id) => id.startsWith('__') },
    ]
    if (hasTags)
      additions.push({ reason: 'The tags plugin makes such ids', affects: (id) => id.startsWith('tag:') })
    if (isSlugUnknown) additions.push(bySomeRule(page, 'The rule for the ids of headings is not known'))
    if (optionsOf('pymdownx.tabbed')?.get('slugify').isSet) {
      // A tab's id has the letters of its label, perhaps after those of a heading.
      const labels = matchesIn(page, TAB).map(([, label = '']) => lettersOf(label.replace(/:[\w-]+:/g, '')))
      const starts = new Set([
        '',
        ...page.outline.headings.map(({ text }) => lettersOf(text.replace(/\{.*\}|:[\w-]+:/g, ''))),
      ])
      const isOfTab = (letters: string) =>
        labels.some(
          (label) => letters.endsWith(label) && starts.has(letters.slice(0, letters.length - label.length)),
        )
      additions.push({
        reason: 'A tab may have the id',
        affects: (id) => isOfTab(lettersOf(id.replace(/_\d+$/, ''))),
      })
    }
    if (hasJinja && matchesIn(page, JINJA).length > 0)
      additions.push({ reason: 'A template writes a part of the page' })
    if (isNamedByHook(file.name) || PLACEHOLDER.test(page.prose))
      additions.push({ reason: 'A script may write a part of the page' })
    if (/^template:/m.test(page.outline.frontMatter ?? ''))
      additions.push({ reason: 'The page has a template of its own' })
    return byWords(additions, file)
  }
}
