import { type CiteOptions, cite } from '../../documents/cite.js'
import { asUnreadable, optionsFor } from '../document-options.js'
import { openInput } from '../files.js'
import { print, safeLine } from '../terminal.js'

export async function run(path: string, quote: string, flags: CiteOptions): Promise<void> {
  const fragment = await cite(await openInput(path), quote, optionsFor(path, flags)).catch(asUnreadable)
  await print(safeLine(`${path === '-' ? '' : path}#${fragment}`))
}
