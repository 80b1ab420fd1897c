// What `move OLD NEW` asks for, and what it must refuse.
import { existsSync, lstatSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs'
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path'
import { invalidOption } from '../../../base/options.js'
import { percentDecode } from '../../../core/decode.js'
import { syntaxOf } from '../../formats/page.js'
import { isAtOrBelow, type Rename } from '../../workspace/overlay.js'
import { shownPath, upFrom } from '../../workspace/paths.js'
import type { HeadingName } from './plan-rewording.js'

export type Request = { rename: Rename; wasMade: boolean } | { from: HeadingName; to: HeadingName }

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path)
  } catch {
    return undefined
  }
}

/** Whether a file has exactly this name, also where the system overlooks case. */
export const isThere = (path: string): boolean =>
  statsOf(path) !== undefined && readdirSync(dirname(path)).includes(basename(path))

/** Whether a rename would overwrite something. Where case is overlooked, a file is in the way only of another. */
export function isTaken(to: string, from: string): boolean {
  const [there, own] = [statsOf(to), statsOf(from)]
  return there !== undefined && (isThere(to) || there.ino !== own?.ino)
}

const isFolder = (path: string): boolean => isThere(path) && existsSync(path) && statSync(path).isDirectory()

/** The path under the root, whatever symbolic links lead to its folder. */
function underRoot(given: string, root: string): string {
  const path = resolve(given)
  const folder = upFrom(dirname(path)).find(existsSync) as string
  if (!statSync(folder).isDirectory())
    invalidOption(`${shownPath(folder)} is a file, so ${given} cannot be in it`)
  const real = join(realpathSync(folder), relative(folder, path))
  const way = relative(realpathSync(root), real)
  if (way === '' || !isAtOrBelow(real, realpathSync(root)) || way.split(sep).includes('.git'))
    invalidOption(`${given} is not among the files under the root, ${root}`)
  return join(root, way)
}

function renameOf(old: string, now: string, root: string): Request {
  const from = underRoot(old, root)
  const wasMade = !isThere(from)
  // As with mv, a file goes into a folder that is there, or that is named with a slash.
  const isFile = wasMade ? extname(from) !== '' && isThere(join(now, basename(from))) : !isFolder(from)
  const goesInto = isFile && (/[\\/]$/.test(now) || isFolder(resolve(now)) || resolve(now) === root)
  const to = underRoot(goesInto ? join(now, basename(from)) : now, root)
  if (wasMade && !isThere(to))
    invalidOption(`There is no ${old} to move, and no ${shownPath(to)} that it became`)
  if (!wasMade && isTaken(to, from))
    invalidOption(`${shownPath(to)} exists already, and move overwrites nothing`)
  const isPage = !wasMade && isFile && ['markdown', 'html'].includes(syntaxOf(basename(from)) ?? '')
  if (isPage && !/\.[a-z]\w*$/i.test(basename(to)))
    invalidOption(
      `${now} has no extension, and would be no page. Write ${now}${extname(from)}, or ${now}/ for a folder to put it in`,
    )
  if (isAtOrBelow(to, from) || isAtOrBelow(from, to))
    invalidOption(`${old} cannot be moved into itself, or out to its own folder`)
  return { rename: { from, to }, wasMade }
}

/** A `#` starts a heading, unless it is a part of a file's name. */
function anchorOf(operand: string): [file: string, heading: string] | undefined {
  for (const { index } of isThere(resolve(operand)) ? [] : operand.matchAll(/#/g)) {
    const file = operand.slice(0, index)
    if (file === '' || (existsSync(file) && statSync(file).isFile()))
      return [file, percentDecode(operand.slice(index + 1))]
  }
  return undefined
}

export function requestOf(old: string, now: string, root: string): Request {
  if (old === '' || now === '') invalidOption('Give what to move, and where it goes')
  const [from, to] = [anchorOf(old), anchorOf(now)]
  if (!from && !to) return renameOf(old, now, root)
  if (!from?.[0] || !from[1] || !to?.[1])
    invalidOption(
      `To move a heading, give file#heading twice, with files that exist: 'a.md#old' 'a.md#New words'`,
    )
  if (/[\r\n]/.test(to[1])) invalidOption('A heading is one line')
  const anchor = (file: string, heading: string): HeadingName => ({
    path: underRoot(realpathSync(file), root),
    heading,
  })
  return { from: anchor(from[0], from[1]), to: anchor(to[0] || from[0], to[1]) }
}
