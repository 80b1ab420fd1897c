import { invalidOption } from '../../base/options.js'
import { checkNames } from '../settings.js'

export interface TableOptions {
  /** `hpurl_used_links` by default. It may start with a schema. */
  table?: string | undefined
}

/** Lower case only, so that the name means the same with and without quotes. */
const TABLE_NAME = /^[a-z_][a-z\d_]*(\.[a-z_][a-z\d_]*)?$/

/** The table's name in quotes, safe to write into a statement. */
export function quotedTable(options: TableOptions): string {
  checkNames(options, ['table'])
  const { table = 'hpurl_used_links' } = options
  if (typeof table === 'string' && TABLE_NAME.test(table)) return table.replace(/\w+/g, '"$&"')
  invalidOption('table is a name such as used_links or auth.used_links, in lower case')
}
