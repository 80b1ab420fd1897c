import { cut } from '../../core/link.js'
import { update } from '../../core/update.js'
import { Failure } from '../failure.js'
import { grouped } from '../grouped.js'
import { print, safeLink } from '../terminal.js'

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
