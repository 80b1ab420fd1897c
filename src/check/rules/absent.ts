// A file may be missing from a checkout, and still be there when the site is built or the repository is shown.
import { readlinkSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { PageLink, Unknown } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { matchesGitignore } from '../workspace/git-ignored.js'
import { type Lookup, lookUp } from '../workspace/lookup.js'
import { symbolicLinksTo } from '../workspace/namesakes.js'
import { endsAsAddress, isWithin, pathBetween, withoutExtension } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'
import type { SourceFile } from '../workspace/sources.js'

/** `$name`, `{name}`, `@NAME@` and `__NAME__`, as CMake, Doxygen and scripts of all kinds replace them. */
const PLACEHOLDER = /^\$[\w(]|\{\w*\}|@\w+@|^__[A-Z_]+__|^%\w+%/

export const IGNORED: Unknown = {
  reason: 'Git ignores the target, so a build step may write it. Check again after that step',
}

function isEmptySubmodule(folder: Entry): boolean {
  const modules = folder.children.size === 0 ? folder.root.children.get('.gitmodules') : undefined
  const paths = modules && readSettings(modules).match(/(?<=^\s*path\s*=\s*)\S.*?(?=\s*$)/gm)
  return paths?.includes(folder.pathFrom(folder.root)) ?? false
}

/** The files that would give a path. A script often marks the sources that it writes with `_`. */
function spellingsOf(path: string): string[] {
  if (!endsAsAddress(path)) return [path]
  const stem = withoutExtension(path)
  const marked = stem.replace(/[^/]*$/, '_$&')
  return [path, `${stem}/`, ...[stem, marked].flatMap((name) => [`${name}.md`, `${name}.mdx`])]
}

/** A repository may ignore every name but those that it lists. That says nothing of a build. */
const isUnderAllowList = (folder: Entry): boolean =>
  [folder.root, folder].every((place) => matchesGitignore(place, 'any.name'))

/** A symbolic link shows a file in another folder, from which its relative paths may be sound. */
export const isSoundFromSymbolicLink = ({ source: { file }, path, lookup }: PageLink): boolean =>
  lookup.status === 'missing' &&
  path[0] !== '/' &&
  symbolicLinksTo(file).some(({ parent }) => parent && lookUp(parent, path).status === 'found')

/** Why a file that is missing here may be there all the same. */
export function whyAbsent(
  { folder, names }: Extract<Lookup, { status: 'missing' }>,
  { file, isTopSought }: SourceFile,
): Unknown | undefined {
  if (isEmptySubmodule(folder)) return { reason: 'The target lies in a submodule that is not checked out' }
  if (PLACEHOLDER.test(names.join('/'))) return { reason: 'A template fills in the link' }
  if (names.some((name) => /\/./.test(name)) && folder.at(names.join('/')))
    return { reason: 'The link works where a server or a generator reads %2F as /' }
  // In a built site that was named, git ignores everything and nothing more is to come.
  if (!file.parent || !file.root.children.has('.git')) return undefined
  if (!isTopSought && matchesGitignore(file.parent, file.name)) return undefined
  if (names.length === 1 && isUnderAllowList(folder)) return undefined
  return spellingsOf(names.join('/')).some((spelling) => matchesGitignore(folder, spelling))
    ? IGNORED
    : undefined
}

/** Whether a symbolic link that leads to no file names one that git ignores, as a package's or a build's are. */
export function leadsToIgnored({ path, root }: Entry): boolean {
  try {
    const target = resolve(dirname(path), readlinkSync(path))
    return isWithin(target, root.path) && matchesGitignore(root, pathBetween(root.path, target))
  } catch {
    return false
  }
}
