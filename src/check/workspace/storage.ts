/**
 * `outside` is a symbolic link that leaves the root: it is there, and is never read. `special` is a pipe, a socket, a
 * device, or a symbolic link to nothing.
 */
export type EntryKind = 'file' | 'folder' | 'outside' | 'special'

/** One name in a folder. For a symbolic link, `kind` is that of what it leads to. */
export interface Listed {
  name: string
  kind: EntryKind
  isLink: boolean
}

/** Where the files are: on the disk, in a commit, or in memory over one of those. Every path is absolute. */
export interface Storage {
  /** Throws if the folder cannot be listed. `root` is what a symbolic link must not leave. */
  list(folder: string, root: string): Listed[]
  /** A file's bytes, or the path of a file on the disk that has the same bytes. */
  contentOf(file: string): Uint8Array | string
  /**
   * What git ignores in a repository, as paths from its top, a folder's with a `/` at the end. Nothing if git cannot
   * be asked, and then the `.gitignore` files decide.
   */
  ignoredIn(repository: string): Set<string> | undefined
}
