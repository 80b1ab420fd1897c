import { notPublicKey, trustedKeys } from '../../sign/public-key.js'
import { verify } from '../../sign/verify.js'
import { grouped } from '../io/grouped.js'
import { readKey } from '../io/keys.js'
import { parseScope, SCOPE_LIST } from '../io/scope-flag.js'
import { safeJson, safeLine } from '../io/terminal.js'
import type { Task } from '../lists/batch.js'
import { JOBS, LIST_INPUT } from '../lists/flags.js'
import { type ListOptions, runList } from '../lists/list.js'
import { flag, repeatable, required, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'check signed links; each line starts with "ok" or an error code',
  takes: [
    ...LIST_INPUT,
    JOBS,
    required(repeatable('--key <key-or-file>', 'a trusted public key (repeatable)')),
    flag('--require <list>', `what must be covered: ${SCOPE_LIST}`),
    flag('--json', 'print JSON, a line a link'),
  ],
  examples: [
    "hpurl verify --key links.key.pub 'https://example.com/#?team=7&$=…'",
    'hpurl verify --key new.pub --key old.pub --input signed.txt',
  ],
}

interface Settings {
  keys: string | string[]
  require: number | undefined
  json: boolean | undefined
}

interface Flags extends ListOptions {
  key: string[]
  require?: string
  json?: boolean
}

export const taskFor = (settings: Settings): Task => ({
  async run(link, line) {
    const { entries, scope, key, expiresAt = null } = await verify(link, settings.keys, settings)
    return settings.json
      ? safeJson({ ok: true, line, link, params: grouped(entries), scope, key, expiresAt })
      : safeLine(`ok ${link}`)
  },
  onFailure: ({ code, message }, link, line) =>
    settings.json ? safeJson({ ok: false, line, link, code, message }) : `${code} ${message} (line ${line})`,
})

/** A file may hold several bare keys, one a line, which the library takes as a list. */
function keysIn(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line && line[0] !== '#')
  return lines.length && lines.every((line) => /^([\w-]{43}$|ssh-ed25519 )/.test(line)) ? lines : [text]
}

export async function run(links: string[], flags: Flags): Promise<void> {
  const check = async (text: string): Promise<unknown> =>
    (await trustedKeys(keysIn(text))).length || notPublicKey()
  const keys = (await Promise.all(flags.key.map((key) => readKey(key, check)))).flatMap(keysIn)
  const settings: Settings = {
    keys: keys.length > 1 ? keys : (keys[0] as string),
    require: parseScope(flags.require),
    json: flags.json,
  }
  await runList(taskFor(settings), links, flags, { module: import.meta.url, settings })
}
