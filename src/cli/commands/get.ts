import { get } from '../../core/read.js'
import { FAILED, Failure } from '../failure.js'
import { print, safeText } from '../io/terminal.js'
import { flag, operand, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: "print one parameter's value",
  takes: [
    operand('<link>'),
    operand('<key>'),
    flag('--raw', 'leave control characters unescaped, unless the output is a terminal'),
  ],
  examples: ["hpurl get 'https://example.com/#?q=snowy+owl' q"],
}

export async function run(link: string, key: string, { raw }: { raw?: boolean }): Promise<void> {
  const value = get(link, key)
  if (value === null) throw new Failure(`The link has no parameter "${key}"`, FAILED)
  await print(raw && !process.stdout.isTTY ? value : safeText(value))
}
