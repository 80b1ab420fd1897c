import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isWithin } from './paths.js'
import type { Kind, Storage } from './storage.js'

function kindOf(item: Pick<Dirent, 'isFile' | 'isDirectory'>): Kind {
  if (item.isDirectory()) return 'folder'
  return item.isFile() ? 'file' : 'special'
}

function kindBehind(link: string, root: string): Kind {
  try {
    const target = realpathSync.native(link)
    return isWithin(target, realpathSync.native(root)) ? kindOf(statSync(target)) : 'outside'
  } catch {
    return 'special'
  }
}

/** The files as they are now. */
export const disk: Storage = {
  list: (folder, root) =>
    readdirSync(folder, { withFileTypes: true }).map((item) => {
      const isLink = item.isSymbolicLink()
      return {
        name: item.name,
        kind: isLink ? kindBehind(join(folder, item.name), root) : kindOf(item),
        isLink,
      }
    }),
  contentOf: (file) => file,
  ignoredIn: () => undefined,
}
