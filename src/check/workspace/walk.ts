import ignore, { type Ignore } from 'ignore'
import type { Entry } from './entry.js'
import { readSettings } from './read.js'

const NEVER_WALKED = new Set(['node_modules', '.git'])

/** The patterns of one `.gitignore`, and the folder that they apply in. */
interface GitRules {
  folder: Entry
  patterns: Ignore
}

function rulesIn(folder: Entry): GitRules[] {
  const file = folder.children.get('.gitignore')
  if (file?.kind !== 'file') return []
  return [{ folder, patterns: ignore({ ignorecase: false }).add(readSettings(file)) }]
}

/** The nearest file of rules that speaks of a path decides. */
function isIgnored(parent: Entry, name: string, nearestFirst: GitRules[]): boolean {
  for (const { folder, patterns } of nearestFirst) {
    const { ignored, unignored } = patterns.test(
      parent === folder ? name : `${parent.pathFrom(folder)}/${name}`,
    )
    if (ignored || unignored) return ignored
  }
  return false
}

/** A built site is usually ignored by git, and whoever names it wants all of it checked. */
function honoursGit(start: Entry, inherited: GitRules[]): boolean {
  if (isIgnored(start, 'index.html', inherited)) return false
  return start.root.children.has('.git') || !start.children.has('index.html')
}

/**
 * The files under a folder, one folder after another, and the folders that cannot be listed. A symbolic link to
 * a folder is not entered, so no loop can hold the walk.
 */
export function walk(start: Entry, isLeftOut: (entry: Entry) => boolean = () => false): Entry[] {
  const found: Entry[] = []
  const above = start.ancestors.flatMap(rulesIn)
  const usesGit = honoursGit(start, above)

  function visit(folder: Entry, inherited: GitRules[]): void {
    const rules = usesGit ? [...rulesIn(folder), ...inherited] : []
    const folders: Entry[] = []
    for (const entry of folder.children.values()) {
      const { name, kind } = entry
      if (NEVER_WALKED.has(name) || isLeftOut(entry)) continue
      if (isIgnored(folder, kind === 'folder' ? `${name}/` : name, rules)) continue
      if (kind === 'file') found.push(entry)
      else if (kind === 'folder' && !entry.isLink) folders.push(entry)
    }
    if (folder.failure) found.push(folder)
    for (const child of folders) visit(child, rules)
  }

  visit(start, above)
  return found
}
