import { pack } from '../../pack/pack.js'
import { print } from '../terminal.js'
import { readValue, type ValueOptions } from '../values.js'

export async function run(value: string | undefined, options: ValueOptions): Promise<void> {
  await print(pack(await readValue(value, options), options))
}
