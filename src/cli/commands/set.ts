import { cut } from '../../core/link.js'
import { update } from '../../core/update.js'
import { Failure } from '../failure.js'
import { grouped } from '../io/grouped.js'
import { print, safeLink } from '../io/terminal.js'
import { flag, operand, repeatable, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'print the link with parameters changed',
  takes: [
    operand('<link>'),
    operand('[pairs...]', 'KEY=VALUE; repeat a key for a list'),
    repeatable('--delete <key>', 'remove a key (repeatable)'),
    flag('--prefix <text>', 'replace the text before the "?"'),
  ],
  examples: ["hpurl set 'https://example.com/#?q=owl' page=2 --delete q"],
}

export async function run(
  link: string,
  assignments: string[],
  options: { delete?: string[]; prefix?: string },
): Promise<void> {
  const pairs = assignments.map((assignment): [string, string] => {
    const [key, value] = cut(assignment, '=')
    if (value === undefined)
      throw new Failure(`"${assignment}" is not KEY=VALUE; to remove a key, use --delete`)
    return [key, value]
  })
  const removals = Object.fromEntries(options.delete?.map((key) => [key, null]) ?? [])
  await print(safeLink(update(link.trim(), { ...removals, ...grouped(pairs) }, options)))
}
