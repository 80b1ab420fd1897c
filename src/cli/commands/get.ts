import { get } from '../../core/read.js'
import { FAILED, Failure } from '../failure.js'
import { print, safeText } from '../terminal.js'

export async function run(link: string, key: string, { raw }: { raw?: boolean }): Promise<void> {
  const value = get(link, key)
  if (value === null) throw new Failure(`The link has no parameter "${key}"`, FAILED)
  await print(raw && !process.stdout.isTTY ? value : safeText(value))
}
