// How GitHub and GitLab show a repository.

import { syntaxOf } from '../formats/page.js'
import type { Entry } from '../workspace/entry.js'

const README = /^readme(\.(md|markdown|mdx|rst|adoc|txt))?$/i
const OWN_PAGES = new Set(
  `- actions blob branches commit commits compare discussions fork graphs issues labels milestone milestones
  projects pull pulls raw releases security stargazers tags tree wiki`.split(/\s+/),
)

/** Whether a path that climbs out of the files leads to one of the repository's own pages, as `../../issues` does. */
export const isRepositoryPage = ([first = '']: string[]): boolean => OWN_PAGES.has(first)

/** The file that a folder is shown with. */
export function readmeOf(folder: Entry): Entry | undefined {
  const readmes = [...folder.children.values()].filter(
    ({ name, kind }) => kind === 'file' && README.test(name),
  )
  return (
    readmes.find(({ name }) => syntaxOf(name)) ??
    readmes[0] ??
    folder.at('index.md') ??
    folder.at('index.html')
  )
}

/** A file is shown as a page or as numbered lines, and with `?plain=1` only as lines. */
export const viewFor = (query: string): 'lines' | 'either' =>
  /[?&]plain=1(&|$)/.test(query) ? 'lines' : 'either'
