import type { Entry } from './entry.js'
import { ignoredInFolder, isGitIgnored, matchesGitignore } from './git-ignored.js'

const NEVER_WALKED = new Set(['node_modules', '.git'])

/** A built site is usually ignored by git, and whoever names it wants all of it checked. */
function honoursGit(start: Entry): boolean {
  if (!start.root.children.has('.git')) return !start.children.has('index.html') && !isGitIgnored(start)
  const isBuilt = start.parent && start.children.has('index.html') && matchesGitignore(start, 'index.html')
  return !isBuilt && !isGitIgnored(start)
}

/**
 * The files under a folder, one folder after another, and the folders that cannot be listed. A symbolic link to
 * a folder is not entered, so no loop can hold the walk.
 */
export function walk(start: Entry, isLeftOut: (entry: Entry) => boolean = () => false): Entry[] {
  const found: Entry[] = []
  const usesGit = honoursGit(start)

  function visit(folder: Entry): void {
    const isIgnored = usesGit ? ignoredInFolder(folder) : undefined
    const folders: Entry[] = []
    for (const entry of folder.children.values()) {
      if (NEVER_WALKED.has(entry.name) || isIgnored?.(entry) || isLeftOut(entry)) continue
      if (entry.kind === 'file') found.push(entry)
      else if (entry.kind === 'folder' && !entry.isLink) folders.push(entry)
    }
    if (folder.failure) found.push(folder)
    for (const child of folders) visit(child)
  }

  visit(start)
  return found
}
