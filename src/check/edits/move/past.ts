// What git remembers of a move that was made by hand.
import { HpurlError } from '../../../base/error.js'
import { git } from '../../workspace/git.js'
import { pathBetween } from '../../workspace/paths.js'

/** Nothing where there is no git, no repository or no commit. */
function ask(top: string, ...args: string[]): Buffer | undefined {
  try {
    return git(top, args)
  } catch (error) {
    if (error instanceof HpurlError) return undefined
    throw error
  }
}

/** The last commit that had a file or a folder. `null` if none had, and nothing if git cannot tell. */
export function lastCommitWith(path: string, top: string): string | null | undefined {
  const name = pathBetween(top, path)
  const listed = ask(top, 'ls-tree', 'HEAD', '--', name)
  if (listed?.length) return 'HEAD'
  const remover = listed && ask(top, 'rev-list', '--max-count=1', 'HEAD', '--', name)?.toString().trim()
  return remover === undefined ? undefined : remover ? `${remover}^` : null
}

export const contentAt = (commit: string, path: string, top: string): Buffer | undefined =>
  ask(top, 'cat-file', 'blob', `${commit}:./${pathBetween(top, path)}`)
