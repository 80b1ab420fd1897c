import { invalidOption } from '../base/options.js'
import { toUtf8 } from '../base/utf8.js'

interface Separator {
  join(items: readonly string[]): string
  split(text: string): string[]
}

const percentEscaped = (character: string): string =>
  Array.from(toUtf8(character), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join('')

/** Within an item, `%` and the separator's first character are percent-escaped, so any items come back. */
export function separatedBy(separator: string): Separator {
  const [first = ''] = typeof separator === 'string' ? separator : ''
  if (/^[%\dA-F]?$/.test(first)) {
    invalidOption('A separator is a text that does not start with %, 0-9 or A-F')
  }
  const escaped = percentEscaped(first)
  const escapeItem = (item: string): string => item.split('%').join('%25').split(first).join(escaped)
  const unescapeItem = (item: string): string => item.split(escaped).join(first).split('%25').join('%')
  return {
    join: (items) => items.map(escapeItem).join(separator),
    split: (text) => text.split(separator).map(unescapeItem),
  }
}
