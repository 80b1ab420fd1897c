import { unseal } from '../../seal/seal.js'
import { readSealKey } from '../seal-key.js'
import { printValue, readEncoded, type ValueOptions } from '../values.js'

export async function run(
  text: string | undefined,
  options: ValueOptions & { key?: string[]; context?: string },
): Promise<void> {
  const keys = await Promise.all((options.key ?? [undefined]).map(readSealKey))
  await printValue(await unseal(await readEncoded(text, options), keys, options), options)
}
