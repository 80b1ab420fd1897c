import { policyOf } from '../../sign/policy.js'
import { readTrustedKeys } from '../io/public-keys.js'
import { parseScope, SCOPE_LIST } from '../io/scope-flag.js'
import { JOBS, LIST_INPUT } from '../lists/flags.js'
import { requireLinks, runList } from '../lists/list.js'
import { verifying } from '../lists/tasks/verify.js'
import { isForTable, LINK_COLUMN, TABLE_FILES, type TableFlags } from '../tables/flags.js'
import { flag, repeatable, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'check signed links; each line starts with "ok" or an error code',
  takes: [
    ...LIST_INPUT,
    JOBS,
    repeatable(
      '--key <key-or-file>',
      'a trusted public key (repeatable; default: the keys in HPURL_PUBLIC_KEY)',
    ),
    flag('--require <list>', `what must be covered: ${SCOPE_LIST}`),
    repeatable('--origin <url>', 'where a link must lead, such as https://example.com (repeatable)'),
    repeatable('--path <path>', 'the path that it must have, such as /login (repeatable)'),
    flag('--max-lifetime <duration>', 'refuse a link that does not expire within this time, such as 1h'),
    flag('--clock-tolerance <duration>', "allow for a signer's clock that is off by this much, such as 30s"),
    flag('--json', 'print JSON, a line a link'),
    ...TABLE_FILES,
    flag('--column <name>', `with --csv: the column that holds the links (default: ${LINK_COLUMN})`),
    flag('--from <column>', 'the same as --column'),
  ],
  examples: [
    "hpurl verify --key links.key.pub --origin https://example.com 'https://example.com/#?team=7&$=…'",
    'hpurl verify --key new.pub --key old.pub --input signed.txt',
    'hpurl verify --key links.key.pub --csv mail.csv',
  ],
}

interface Flags extends TableFlags {
  key?: string[]
  require?: string
  origin?: string[]
  path?: string[]
  maxLifetime?: string
  clockTolerance?: string
  json?: boolean
}

export async function run(links: string[], flags: Flags): Promise<void> {
  const isTable = isForTable(links, flags)
  const { origin, path, maxLifetime, clockTolerance } = flags
  const options = { origin, path, maxLifetime, clockTolerance, require: parseScope(flags.require) }
  // Refuses a bad option once, not on every line.
  policyOf(options)
  const plainFormat = isTable ? 'cell' : 'line'
  const keys = await readTrustedKeys(flags.key)
  const operation = verifying({ keys, options, format: flags.json ? 'json' : plainFormat })
  if (isTable) await (await import('../tables/index.js')).verifyTable(operation, flags)
  else requireLinks(await runList(operation, links, flags))
}
