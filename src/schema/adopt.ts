import { formDecode } from '../core/decode.js'
import { cut, hrefOf, type Link } from '../core/link.js'
import { update } from '../core/update.js'
import type { Field, Texts } from './field.js'

/** A fragment that starts as `q=owl` does, and no route, up to its parameters or its directive. */
const BARE_PAIRS = /^(?!:~:)[^/!(?&=]+=.*?(?=\?[^?&]*=|:~:|$)/s

/** Keys that show bare pairs to be an OAuth response or a place in a PDF, whose `state` or `page` is not ours. */
const OTHER_CONVENTION = /(^|&)(\w+_token|code|error|zoom|nameddest)=/

/** The link with the fields' keys moved from its search and from bare pairs to its parameters. */
export function adopt(link: Link, fields: readonly Field[], textsOf: (link: string) => Texts[]): string {
  const isForeign = (pair: string): boolean =>
    !fields.some(({ keys }) => keys.includes(formDecode(cut(pair, '=')[0])))
  const foreignIn = (query: string): string => query.split('&').filter(isForeign).join('&')

  const [base, fragment = ''] = cut(hrefOf(link), '#')
  const [path, search = ''] = cut(base, '?')
  const pairs = BARE_PAIRS.exec(fragment)?.[0] ?? ''
  const bare = OTHER_CONVENTION.test(foreignIn(pairs)) ? '' : pairs
  const [keptSearch, keptBare] = [foreignIn(search), foreignIn(bare)]
  if (keptSearch === search && keptBare === bare) return hrefOf(link)

  const keptBase = keptSearch === search ? base : path + (keptSearch && `?${keptSearch}`)
  const kept = `${keptBase}#${keptBare}${fragment.slice(bare.length)}`
  const [current, inBare, inSearch] = [textsOf(kept), textsOf(`#?${bare}`), textsOf(`#?${search}`)]
  const moved = new Map<string, Texts>()
  fields.forEach(({ key }, index) => {
    if (!current[index]) moved.set(key, inBare[index] ?? inSearch[index])
  })
  return update(kept, moved)
}
