import type { VerifyOptions } from '../../sign/policy.js'
import type { Verified } from '../../sign/verified.js'
import { verify } from '../../sign/verify.js'
import { grouped } from '../io/grouped.js'
import { readTrustedKeys } from '../io/public-keys.js'
import { parseScope, SCOPE_LIST } from '../io/scope-flag.js'
import { safeJson, safeLine } from '../io/terminal.js'
import { type Answer, failureOf, type Problem, type Task } from '../lists/batch.js'
import { JOBS, LIST_INPUT } from '../lists/flags.js'
import { requireLinks, runList } from '../lists/list.js'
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
    flag('--json', 'print JSON, a line a link'),
    ...TABLE_FILES,
    flag('--column <name>', `with --csv: the column that holds the links (default: ${LINK_COLUMN})`),
    flag('--from <column>', 'the same as --column'),
  ],
  examples: [
    "hpurl verify --key links.key.pub 'https://example.com/#?team=7&$=…'",
    'hpurl verify --key new.pub --key old.pub --input signed.txt',
    'hpurl verify --key links.key.pub --csv mail.csv',
  ],
}

interface Flags extends TableFlags {
  key?: string[]
  require?: string
  json?: boolean
}

interface Format {
  accept(verified: Verified, link: string, line: number): string
  refuse(problem: Problem, link: string, line: number): Answer
}

const FORMATS = {
  line: {
    accept: (_verified, link) => safeLine(`ok ${link}`),
    refuse: ({ code, message }, _link, line) => ({
      output: safeLine(`${code} ${message} (line ${line})`),
      failed: true,
    }),
  },
  json: {
    accept: ({ entries, scope, key, expiresAt = null }, link, line) =>
      safeJson({ ok: true, line, link, params: grouped(entries), scope, key, expiresAt }),
    refuse: ({ code, message }, link, line) => ({
      output: safeJson({ ok: false, line, link, code, message }),
      failed: true,
    }),
  },
  cell: {
    accept: () => 'ok',
    refuse: (problem, _link, line) => failureOf(problem, line, problem.code),
  },
} satisfies Record<string, Format>

interface Settings {
  keys: string[]
  options: VerifyOptions
  format: keyof typeof FORMATS
}

export function taskFor({ keys, options, format }: Settings): Task {
  const { accept, refuse }: Format = FORMATS[format]
  // The library finds a single key in its cache faster than a list.
  const trusted = keys.length > 1 ? keys : (keys[0] as string)
  return {
    run: async (link, line) => accept(await verify(link, trusted, options), link, line),
    onFailure: refuse,
  }
}

export async function run(links: string[], flags: Flags): Promise<void> {
  const isTable = isForTable(links, flags)
  const plainFormat = isTable ? 'cell' : 'line'
  const settings: Settings = {
    keys: await readTrustedKeys(flags.key),
    options: { require: parseScope(flags.require) },
    format: flags.json ? 'json' : plainFormat,
  }
  const job = { task: taskFor(settings), recipe: { module: import.meta.url, settings } }
  if (isTable) await (await import('../tables/index.js')).verifyTable(job, flags)
  else requireLinks(await runList(job, links, flags))
}
