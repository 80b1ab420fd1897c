import { split, trimmed } from '../../core/link.js'
import { entries } from '../../core/read.js'
import { grouped } from '../grouped.js'
import type { ListOptions } from '../list.js'
import { print, safeJson } from '../terminal.js'

function describe(link: string): string {
  const prefix = split(trimmed(link)).prefix?.replace(/[\t\n\r]/g, '') ?? null
  return safeJson({ prefix, params: grouped(entries(link)) })
}

export async function run(links: string[], options: ListOptions): Promise<void> {
  if (links.length && options.input === undefined) await print(links.map(describe).join('\n'))
  else await (await import('../list.js')).runList({ run: describe }, links, options)
}
