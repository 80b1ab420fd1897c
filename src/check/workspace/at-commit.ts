import { findBlobs, readBlobs } from './git.js'
import { changesSince } from './git-changes.js'
import { Overlay, type Substitute } from './overlay.js'

/** Files that an inspection is likely to read. They are fetched in one call of git, and any other on its own. */
const LIKELY_READ = /\.(md|mdx|markdown|html?|css|ya?ml|toml|json)$/i

export interface OldTree {
  storage: Overlay
  /** From the old path to the present one, for each file that git takes for renamed. */
  renames: Map<string, string>
  /** Where the file at an old path lies now. */
  today(path: string): string
  /** The paths at which the two trees may differ. */
  changed: Set<string>
}

/**
 * A repository as it was at a commit. Only the files that differ come from git, so the others need not be read twice.
 * What git ignores, such as a built site, is taken to have been as it is now. With `mayLackFiles`, a file that git lacks
 * is empty.
 */
export function treeAt(
  top: string,
  commit: string,
  { findsRenames = true, mayLackFiles = false } = {},
): OldTree {
  const changes = changesSince(top, commit, { findsRenames })
  const likely = changes.flatMap(({ old }) => (old && LIKELY_READ.test(old.path) ? old.blob : []))
  const blobsOf = mayLackFiles ? findBlobs : readBlobs
  const blobs = blobsOf(top, likely)
  function read(blob: string): Buffer {
    if (!blobs.has(blob)) blobs.set(blob, blobsOf(top, [blob]).get(blob) ?? Buffer.alloc(0))
    return blobs.get(blob) as Buffer
  }

  const files = new Map<string, Substitute | undefined>()
  const renames = new Map<string, string>()
  for (const { path } of changes) if (path) files.set(path, undefined)
  for (const { old, path } of changes) {
    if (old) files.set(old.path, { read: () => read(old.blob), isLink: old.isLink })
    if (old && path && path !== old.path) renames.set(old.path, path)
  }
  const today = (path: string): string => renames.get(path) ?? path
  return { storage: new Overlay({ files }), renames, today, changed: new Set(files.keys()) }
}
