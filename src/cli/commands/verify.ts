import { notPublicKey, trustedKeys } from '../../sign/public-key.js'
import { verify } from '../../sign/verify.js'
import type { Task } from '../batch.js'
import { grouped } from '../grouped.js'
import { readKey } from '../keys.js'
import { type ListOptions, runList } from '../list.js'
import { parseScope } from '../scope-flag.js'
import { safeJson, safeLine } from '../terminal.js'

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
