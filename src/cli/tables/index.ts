// What `sign` and `verify` do with a table.
import { Failure } from '../failure.js'
import type { Operation } from '../lists/batch.js'
import { printList, requireLinks } from '../lists/list.js'
import { addColumn } from './add-column.js'
import { placesOf } from './columns.js'
import { LINK_COLUMN, type TableFlags } from './flags.js'
import { openTable } from './table.js'
import { fromColumn, fromTemplate } from './template.js'

/** A spreadsheet runs a cell that starts so. A signed link cannot: it starts with its scheme. */
const FORMULA = /^\s*[=+@-]/

export async function signTable(operation: Operation, flags: TableFlags): Promise<void> {
  const { template, from = LINK_COLUMN, column: name = LINK_COLUMN } = flags
  if (!name.trim() || FORMULA.test(name))
    throw new Failure('--column needs a name that does not start with =, +, - or @')
  const table = await openTable(
    operation,
    template === undefined ? fromColumn(from) : fromTemplate(template),
    flags,
  )
  if (placesOf(name, table.header.names).length)
    throw new Failure(`The table has a column "${name}" already; name the new one with --column`)
  await addColumn(table, { name, isAllOrNothing: true }, operation, flags)
}

export async function verifyTable(
  operation: Operation,
  flags: TableFlags & { json?: boolean },
): Promise<void> {
  if (flags.from !== undefined && flags.column !== undefined)
    throw new Failure('Give --column or --from, not both')
  if (flags.json && flags.out !== undefined) throw new Failure('Give --json or --out, not both')
  const table = await openTable(operation, fromColumn(flags.column ?? flags.from ?? LINK_COLUMN), flags)
  requireLinks(
    flags.json
      ? await printList(operation, table.batches, flags)
      : await addColumn(table, { name: 'verdict', isAllOrNothing: false }, operation, flags),
  )
}
