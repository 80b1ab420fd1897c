import { statSync } from 'node:fs'
import { Failure } from '../failure.js'
import type { ListFlags } from '../lists/flags.js'
import { flag } from '../usage.js'

export interface TableFlags extends ListFlags {
  csv?: string
  template?: string
  from?: string
  column?: string
  delimiter?: string
  out?: string
  key?: string | string[]
}

export const LINK_COLUMN = 'link'

export const TABLE_FILES = [
  flag('--csv <file>', 'read a table ("-" for standard input), and print it with one more column'),
  flag('--out <file>', 'with --csv: write the table to this file'),
  flag('--delimiter <character>', 'with --csv: between cells, or "tab" (default: detected)'),
]

const TABLE_ONLY = ['template', 'from', 'column', 'delimiter', 'out'] as const
const TABLE_NAME = /^[^#?:]*\.[ct]sv$/i

function isSameFile(...paths: [string, string]): boolean {
  try {
    const [a, b] = [statSync(paths[0], { bigint: true }), statSync(paths[1], { bigint: true })]
    return a.isFile() && a.dev === b.dev && a.ino === b.ino
  } catch {
    // The output is new, or the key was given as text.
    return false
  }
}

/** Whether the call is for a table. A call that is half for a table and half for a list is refused. */
export function isForTable(links: string[], flags: TableFlags): boolean {
  if (flags.csv === undefined) {
    const stray = TABLE_ONLY.find((name) => flags[name] !== undefined)
    if (stray) throw new Failure(`--${stray} needs a table: give --csv FILE`)
    const table = links.find((link) => TABLE_NAME.test(link))
    if (table) throw new Failure(`${table} is not a link; for a table, give --csv ${table}`)
    return false
  }
  if (links.length || flags.input !== undefined) throw new Failure('Give links or --csv, not both')
  const { out, key = [] } = flags
  if (out !== undefined && [key].flat().some((file) => isSameFile(file, out)))
    throw new Failure(`--out ${out} is the key's file, and a key is never overwritten`)
  return true
}
