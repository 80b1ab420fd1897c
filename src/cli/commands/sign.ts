import { expiryOf } from '../../base/time.js'
import { signingKey } from '../../sign/private-key.js'
import { type SignOptions, sign } from '../../sign/sign.js'
import type { Task } from '../batch.js'
import { readSecret } from '../keys.js'
import { type ListOptions, runList } from '../list.js'
import { parseScope } from '../scope-flag.js'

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
