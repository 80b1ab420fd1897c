import { split, trimmed } from '../../core/link.js'
import { entries } from '../../core/read.js'
import { grouped } from '../io/grouped.js'
import { print, safeJson } from '../io/terminal.js'
import { LIST_INPUT, type ListFlags } from '../lists/flags.js'
import type { Usage } from '../usage.js'

export const usage: Usage = {
  summary: "print each link's prefix and parameters as JSON",
  takes: LIST_INPUT,
  examples: ["hpurl parse 'https://example.com/#top?a=1&t=x&t=y'"],
}

function describe(link: string): string {
  const prefix = split(trimmed(link)).prefix?.replace(/[\t\n\r]/g, '') ?? null
  return safeJson({ prefix, params: grouped(entries(link)) })
}

export async function run(links: string[], options: ListFlags): Promise<void> {
  if (links.length && options.input === undefined) return print(links.map(describe).join('\n'))
  const { runList } = await import('../lists/list.js')
  await runList({ task: { run: describe }, takesAnyLine: true }, links, options)
}
