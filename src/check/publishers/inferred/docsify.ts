import type { Entry } from '../../workspace/entry.js'
import type { Lookup } from '../../workspace/lookup.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { escapeForPattern } from '../site/addresses.js'
import { sourceFrom } from './sources.js'

const ALIAS: Lookup = { status: 'unchecked', reason: "The site's script gives the name to another page" }

/** Docsify shows every page in one `index.html`. Links start there, and its script may give a page other names. */
export function findFromShell(path: string, from: Entry): Lookup | undefined {
  const shell = from.ancestors.flatMap(({ children }) => children.get('index.html') ?? [])[0]
  if (!shell) return undefined
  const name = withoutExtension(path.split('/').at(-1) as string)
  const isAlias =
    name !== '' && new RegExp(`/${escapeForPattern(name)}(\\.md)?['"]\\s*:`).test(readSettings(shell))
  return sourceFrom(shell.parent as Entry, path) ?? (isAlias ? ALIAS : undefined)
}
