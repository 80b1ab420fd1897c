// How GitHub and GitLab show a repository.
import { syntaxOf } from '../../formats/page.js'
import type { Entry } from '../../workspace/entry.js'
import { type Found, type Lookup, lookUpNames, stepsOf } from '../../workspace/lookup.js'
import { extensionOf } from '../../workspace/paths.js'
import type { SourceFile } from '../../workspace/sources.js'
import type { Asked, IdRules, Publisher } from '../publisher.js'
import { findFile } from './files.js'

const README = /^readme(\.(md|markdown|mdx|rst|adoc|txt))?$/i
const OWN_PAGES = new Set(
  `- actions activity archive blame blob branches codespaces commit commits community compare contribute
  contributors deployments discussions edit find fork forks generate graphs issues labels merge_requests
  milestone milestones network new packages pipelines pkgs projects pull pulls pulse raw releases rules search security
  settings stargazers subscription tags tree watchers wiki wikis workflows`.split(/\s+/),
)
const BRANCH = /^(main|master|dev|develop|trunk|next|gh-pages|HEAD|(v|release[-/]?)?\d[\w.-]*)$/
/** Its text is shown in an issue or a request, where its links start. */
const TEMPLATE = /(issue|pull_request|merge_request|discussion)_template|actions\/spell[\w-]*\/advice/i
/** The ids of the page around a file, and the fragments by which its style sheet hides a picture. */
const AROUND_A_FILE = /^(start-of-content|[\w.-]+-ov-file|gh-(dark|light)-mode-only)$/
const ON_THE_HOST: Lookup = { status: 'unchecked', reason: "The link leads to one of the host's own pages" }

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

/** A branch may have any name. But a file's name, or a path that is sound from the root, shows a step too many. */
function mayBeBranch(names: string[], root: Entry): boolean {
  const [first = ''] = names
  if (BRANCH.test(first)) return true
  if (lookUpNames(root, names).status !== 'missing' || OWN_PAGES.has(first)) return false
  return names.length > 1 || !extensionOf(first)
}

/**
 * A file is shown at `/OWNER/REPOSITORY/blob/BRANCH/PATH`, so each step above the root reaches another part of the
 * host: a branch, the repository's pages, the owner's repositories, and other owners. GitLab has `/-` before `/blob`.
 */
function isPageOfHost(path: string, { file }: SourceFile, host: 'github' | 'gitlab'): boolean {
  const { up, names } = stepsOf(path)
  const isPageAt = (index: number): boolean =>
    names.length <= index ? !/\.(mdx?|png|svg|html)$/i.test(path) : OWN_PAGES.has(names[index] as string)
  // Without a repository, nothing tells how deep the folder lies in one.
  if (!file.root.children.has('.git')) return OWN_PAGES.has(names[0] ?? '')
  const above = up - (path.startsWith('/') ? 0 : file.ancestors.length - 1)
  if (above === 1) return mayBeBranch(names, file.root)
  return isPageAt(Math.min(Math.max(above - (host === 'gitlab' ? 3 : 2), 0), 2))
}

/** A folder is shown with its README. A file is shown as a page or as numbered lines, and with `?plain=1` only so. */
function asShown(lookup: Found, { query, fragment }: Asked): Found {
  const { entry } = lookup
  if (AROUND_A_FILE.test(fragment)) return { ...lookup, fragment: '' }
  const readme = entry.kind === 'folder' ? readmeOf(entry) : undefined
  // This id skips the list of files above a README. In any other text it leads to the top, as is meant.
  if (fragment === 'readme' && (readme || README.test(entry.name) || syntaxOf(entry.name) === 'markdown'))
    return { ...lookup, fragment: '' }
  if (readme) return { ...lookup, shown: readme }
  return { status: 'found', entry, view: query && /[?&]plain=1(&|$)/.test(query) ? 'lines' : 'either' }
}

/** Publishes Markdown where it lies in a repository. No script of a page runs there. */
export function repositoryHost(host: 'github' | 'gitlab', idFor?: IdRules['idFor']): Publisher {
  return {
    idsOf: () => ({ idFor, runsScripts: false }),
    locate(asked, from) {
      const { path, fragment } = asked
      // Both hosts show `a.md` for `a.md/`.
      const lookup = findFile(path.endsWith('/') ? path.replace(/(?<=[^/])\/$/, '') : path, from)
      if (lookup.status === 'found') return fragment === '' ? lookup : asShown(lookup, asked)
      if (lookup.status === 'above-root' && isPageOfHost(path, from, host)) return ON_THE_HOST
      return TEMPLATE.test(from.file.pathFrom(from.top)) && OWN_PAGES.has(stepsOf(path).names[0] ?? '')
        ? ON_THE_HOST
        : lookup
    },
  }
}
