import { unseal } from '../../seal/seal.js'
import { readSealKey } from '../io/seal-key.js'
import { ENCODED_INPUT, printValue, readEncoded, type ValueOptions } from '../io/values.js'
import { flag, repeatable, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'print a sealed value',
  takes: [
    ...ENCODED_INPUT,
    repeatable('--key <file>', 'a sealing key (repeatable; default: the key in HPURL_SEAL_KEY)'),
    flag('--context <text>', 'the context that it was sealed under'),
  ],
  examples: ['hpurl unseal --key seal.key --context reset < sealed.txt'],
}

export async function run(
  text: string | undefined,
  options: ValueOptions & { key?: string[]; context?: string },
): Promise<void> {
  const keys = await Promise.all((options.key ?? [undefined]).map(readSealKey))
  await printValue(
    await unseal(await readEncoded(text, options), keys, { context: options.context }),
    options,
  )
}
