import { unpack } from '../../pack/pack.js'
import { ENCODED_INPUT, printValue, readEncoded, VALUE_LIMIT, type ValueOptions } from '../io/values.js'
import type { Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'print a packed value',
  takes: [...ENCODED_INPUT, VALUE_LIMIT],
  examples: ["hpurl unpack --param doc 'https://example.com/#?doc=jeyJhIjoxfQ'"],
}

export async function run(text: string | undefined, options: ValueOptions): Promise<void> {
  await printValue(unpack(await readEncoded(text, options), { maxBytes: options.maxBytes }), options)
}
