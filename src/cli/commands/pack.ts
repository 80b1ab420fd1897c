import { pack } from '../../pack/pack.js'
import { print } from '../io/terminal.js'
import { readValue, VALUE_INPUT, VALUE_LIMIT, type ValueOptions } from '../io/values.js'
import type { Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'compress a value into URL-safe text',
  takes: [...VALUE_INPUT, VALUE_LIMIT],
  examples: [`hpurl pack '{"zoom":3}'`, 'hpurl pack --text --input notes.md'],
}

export async function run(value: string | undefined, options: ValueOptions): Promise<void> {
  await print(pack(await readValue(value, options), { maxBytes: options.maxBytes }))
}
