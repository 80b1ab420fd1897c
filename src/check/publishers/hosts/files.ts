import type { Entry } from '../../workspace/entry.js'
import { type Lookup, lookUp } from '../../workspace/lookup.js'
import type { SourceFile } from '../../workspace/sources.js'

/** Follows a path among the files as they lie, from a page's folder or, with `/`, from its top. */
export function findFile(path: string, { file, top }: SourceFile): Lookup {
  if (path === '') return { status: 'found', entry: file }
  const lookup = lookUp(path.startsWith('/') ? top : (file.parent as Entry), path)
  if (lookup.status === 'found' && lookup.entry.kind === 'file' && path.endsWith('/'))
    return { status: 'missing', folder: lookup.entry.parent as Entry, names: [`${lookup.entry.name}/`] }
  return lookup
}
