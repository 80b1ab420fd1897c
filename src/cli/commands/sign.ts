import { signingKey } from '../../sign/keys/private-key.js'
import { Failure } from '../failure.js'
import { EXPIRES, type ExpiryFlags, parseExpiry } from '../io/expiry-flag.js'
import { readSecret } from '../io/keys.js'
import { parseScope, SCOPE_LIST } from '../io/scope-flag.js'
import { warn } from '../io/terminal.js'
import { JOBS, LIST_INPUT } from '../lists/flags.js'
import { requireLinks, runList } from '../lists/list.js'
import { signing } from '../lists/tasks/sign.js'
import { isForTable, LINK_COLUMN, TABLE_FILES, type TableFlags } from '../tables/flags.js'
import { flag, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'sign links with Ed25519',
  takes: [
    ...LIST_INPUT,
    JOBS,
    flag('--key <file>', 'the private key (default: the key in HPURL_PRIVATE_KEY)'),
    flag('--scope <list>', `what to cover: ${SCOPE_LIST} (default: all)`),
    ...EXPIRES,
    flag('--embed-key', 'add the public key as "@"'),
    ...TABLE_FILES,
    flag('--template <link>', "with --csv: each row's link, with {column} for a cell"),
    flag('--from <column>', 'with --csv: the column that holds the links to sign'),
    flag('--column <name>', `with --csv: the new column's name (default: ${LINK_COLUMN})`),
  ],
  examples: [
    "hpurl sign --key links.key --expires 7d 'https://example.com/#?team=7&role=admin'",
    'hpurl sign --key links.key < links.txt > signed.txt',
    "hpurl sign --key links.key --csv people.csv --template 'https://example.com/join#?id={id}' --out mail.csv",
  ],
}

interface Flags extends TableFlags, ExpiryFlags {
  key?: string
  scope?: string
  embedKey?: boolean
}

export async function run(links: string[], flags: Flags): Promise<void> {
  const isTable = isForTable(links, flags)
  if (isTable && (flags.template === undefined) === (flags.from === undefined))
    throw new Failure('With --csv, give either --template LINK or --from COLUMN')
  const operation = signing({
    options: { scope: parseScope(flags.scope), embedKey: flags.embedKey, ...parseExpiry(flags) },
    key: await readSecret(flags.key, 'HPURL_PRIVATE_KEY', signingKey),
  })
  if (isTable) return (await import('../tables/index.js')).signTable(operation, flags)

  const report = await runList(operation, links, flags)
  requireLinks(report)
  if (report.droppedLine)
    warn(
      `line ${report.droppedLine}: A blank line was left out, so the rows no longer line up; --keep-blank keeps it`,
    )
}
