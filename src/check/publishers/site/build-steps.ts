// A step before the generator may write sources, and one after it may add to what was built.
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { matchesGitignore } from '../../workspace/git-ignored.js'
import type { Lookup } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import { filesIn } from './addresses.js'

export type Missing = Extract<Lookup, { status: 'missing' }>

const STEPS =
  /^(package\.json|project\.json|typedoc\b.*|Makefile|[Jj]ustfile|Taskfile\.ya?ml|netlify\.toml|.*\.sh)$/
const FOLDERS_OF_STEPS = ['scripts', 'script', 'bin', 'hack', '.github/workflows']
const PROGRAM = /\.([cm]?[jt]s|sh|py|rb|go|ya?ml)$/
/** What is put in these is at the top of a site. */
const OUTPUTS = ['build', 'dist']
/** A page's address, or its file on a host, is no place to write to. */
const URL_OR_COMMENT = /\b\w+:\/\/\S+|^[ \t]*(?:#|\/\/|\*).*/gm
/** Two names that follow each other in a path, which may also be given as `join('a', 'b')`. */
const TWO_NAMES = /(?<![\w.-])([\w.-]+)(?=(?:\/|['"], *['"])([\w.-]+))/g
const PAGE_ENDING = /\.(html|mdx?)$/

/** A page's address is often its source's name in lower case. */
const keyOf = (folder = '', name: string): string =>
  `${folder}/${name.replace(PAGE_ENDING, '')}`.toLowerCase()

/** Each `folder/name` that the scripts of a project and of its repository spell. */
function pathsInSteps(project: Entry): Set<string> {
  const steps = [project, ...project.ancestors].flatMap((folder) => [
    ...[...folder.children.values()].filter(({ name }) => STEPS.test(name)),
    ...FOLDERS_OF_STEPS.flatMap((path) => filesIn(folder.at(path))).filter(({ name }) => PROGRAM.test(name)),
  ])
  const paths = new Set<string>()
  for (const step of steps)
    for (const [, folder, name = ''] of readSettings(step).replace(URL_OR_COMMENT, '').matchAll(TWO_NAMES))
      paths.add(keyOf(folder === '.' ? step.parent?.name : folder, name))
  return paths
}

/** Whether git ignores what would give the path, as a file, as a page or as a folder's page. */
export function isIgnored({ folder, names }: Missing): boolean {
  const stem = names.join('/').replace(PAGE_ENDING, '')
  const spellings = /\.\w{2,4}$/.test(stem) ? [stem] : [`${stem}.md`, `${stem}.mdx`, `${stem}/index.md`]
  return spellings.some((path) => matchesGitignore(folder, path))
}

/** Tells whether a script names a file or folder in a folder of sources or, without one, at the top of the built site. */
export function namedBySteps(project: Entry): (name: string | undefined, folder?: Entry) => boolean {
  const paths = once(() => pathsInSteps(project))
  return (name = '', folder) =>
    (folder ? [folder.name] : OUTPUTS).some((place) => paths().has(keyOf(place, name)))
}
