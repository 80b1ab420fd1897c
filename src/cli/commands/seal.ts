import { seal } from '../../seal/seal.js'
import { EXPIRES, type ExpiryFlags, parseExpiry } from '../io/expiry-flag.js'
import { readSealKey } from '../io/seal-key.js'
import { print } from '../io/terminal.js'
import { readValue, VALUE_INPUT, type ValueOptions } from '../io/values.js'
import { flag, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'encrypt a value into URL-safe text',
  takes: [
    ...VALUE_INPUT,
    flag('--key <file>', 'the sealing key (default: the key in HPURL_SEAL_KEY)'),
    flag('--context <text>', 'what the value is for'),
    ...EXPIRES,
  ],
  examples: [`hpurl seal --key seal.key --context reset --expires 15m '{"user":7}'`],
}

export async function run(
  value: string | undefined,
  options: ValueOptions & ExpiryFlags & { key?: string; context?: string },
): Promise<void> {
  const key = await readSealKey(options.key)
  await print(
    await seal(await readValue(value, options), key, {
      context: options.context,
      ...parseExpiry(options),
    }),
  )
}
