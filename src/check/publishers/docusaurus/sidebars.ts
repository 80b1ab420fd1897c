import { lettersOf } from '../../words.js'
import { settingsAt } from '../settings/files.js'
import type { Setting } from '../settings/setting.js'
import { filesIn } from '../site/addresses.js'
import type { Project } from '../site/project.js'
import type { ContentFolder } from './content.js'

export interface Sidebars {
  /** The ids of pages, and addresses, that they name. */
  entries: Setting[]
  /** The slugs of the index pages that categories get. */
  slugs: string[]
  /** The letters of the labels that such a page is named after if it has no slug. Nothing if not all are known. */
  labels: Set<string> | undefined
}

function entriesIn(item: Setting): Setting[] {
  if (item.text !== undefined) return [item]
  const type = item.get('type').text
  if (type === 'doc' || type === 'ref') return [item.get('id')]
  if (type === 'link') return item.get('href').text?.startsWith('/') ? [item.get('href')] : []
  if (type === 'category') return [item.get('link'), item.get('items')].flatMap(entriesIn)
  // A table without a type is the short form of categories: a list of items for each label.
  const lists = type ? [] : item.entries.map(([, value]) => value).filter(({ text }) => text === undefined)
  return [...item.items, ...lists].flatMap(entriesIn)
}

export async function sidebarsOf(
  project: Project,
  { folder, sidebars: path }: ContentFolder,
): Promise<Sidebars> {
  const sidebars = await settingsAt(project.folder, path ?? '')
  const categories = await Promise.all(
    filesIn(folder)
      .filter(({ name }) => /^_category_\.(json|ya?ml)$/.test(name))
      .map((file) => settingsAt(folder, file.pathFrom(folder))),
  )
  const all = [sidebars, ...categories].flatMap((setting) => [...setting.walk()])
  const textsOf = (wanted: string) => all.flatMap(([key, { texts }]) => (key === wanted ? texts : []))
  // In the short form of a category, its label is a key. A folder without a label lends its name.
  const names = filesIn(folder).map(({ parent }) => parent?.name.replace(/^\d+/, '') ?? '')
  const labels = all.some(([, { isOpen }]) => isOpen)
    ? undefined
    : new Set([...textsOf('label'), ...all.map(([key]) => key), ...names].map(lettersOf))
  return {
    entries: sidebars.entries.flatMap(([, sidebar]) => entriesIn(sidebar)),
    slugs: textsOf('slug'),
    labels,
  }
}
