import { unpack } from '../../pack/pack.js'
import { printValue, readEncoded, type ValueOptions } from '../values.js'

export async function run(text: string | undefined, options: ValueOptions): Promise<void> {
  await printValue(unpack(await readEncoded(text, options), options), options)
}
