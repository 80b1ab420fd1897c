import { seal } from '../../seal/seal.js'
import { readSealKey } from '../seal-key.js'
import { print } from '../terminal.js'
import { readValue, type ValueOptions } from '../values.js'

export async function run(
  value: string | undefined,
  options: ValueOptions & { key?: string; context?: string; expires?: string },
): Promise<void> {
  const key = await readSealKey(options.key)
  await print(
    await seal(await readValue(value, options), key, {
      context: options.context,
      expiresIn: options.expires,
    }),
  )
}
