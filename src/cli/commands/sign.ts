import { expiryOf } from '../../base/time.js'
import { signingKey } from '../../sign/private-key.js'
import { type SignOptions, sign } from '../../sign/sign.js'
import { EXPIRES } from '../io/expiry-flag.js'
import { readSecret } from '../io/keys.js'
import { parseScope, SCOPE_LIST } from '../io/scope-flag.js'
import type { Task } from '../lists/batch.js'
import { JOBS, LIST_INPUT } from '../lists/flags.js'
import { type ListOptions, runList } from '../lists/list.js'
import { flag, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'sign links with Ed25519',
  takes: [
    ...LIST_INPUT,
    JOBS,
    flag('--key <file>', 'the private key (default: the key in HPURL_PRIVATE_KEY)'),
    flag('--scope <list>', `what to cover: ${SCOPE_LIST} (default: all)`),
    EXPIRES,
    flag('--embed-key', 'add the public key as "@"'),
  ],
  examples: [
    "hpurl sign --key links.key --expires 7d 'https://example.com/#?team=7&role=admin'",
    'hpurl sign --key links.key < links.txt > signed.txt',
  ],
}

type Settings = SignOptions & { key: string }

interface Flags extends ListOptions {
  key?: string
  scope?: string
  expires?: string
  embedKey?: boolean
}

export const taskFor = (settings: Settings): Task => ({ run: (link) => sign(link, settings.key, settings) })

export async function run(links: string[], flags: Flags): Promise<void> {
  const settings: Settings = {
    scope: parseScope(flags.scope),
    // Worked out once, so that a whole list expires together.
    expiresAt: expiryOf({ expiresIn: flags.expires }),
    embedKey: flags.embedKey,
    key: await readSecret(flags.key, 'HPURL_PRIVATE_KEY', signingKey),
  }
  await runList(taskFor(settings), links, flags, { module: import.meta.url, settings })
}
