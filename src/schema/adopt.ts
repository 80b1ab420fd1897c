import { formDecode } from '../core/decode.js'
import { hrefOf, type Link } from '../core/link.js'
import { update } from '../core/update.js'
import type { Field, Texts } from './field.js'
import { conversionsIn, type Migration } from './migration.js'

/** All before the search, and its pairs. */
const SEARCH = /^([^?#]*)\?([^#]+)/

/** All before the fragment's text, and pairs such as `q=owl` that are no route, up to its parameters or directive. */
const BARE_PAIRS = /^([^#]*#)((?!:~:)[^/!(?&=]+=.*?)(?=\?[^?&]*=|:~:|$)/s

/** Keys that show bare pairs to be an OAuth response or a place in a PDF, whose `state` or `page` is not ours. */
const OTHER_CONVENTION = /(^|&)(\w+_token|code|error|zoom|nameddest)=/

interface Adopter {
  fields: readonly Field[]
  migration: Migration | undefined
  textsOf(link: string): Texts[]
}

/** The link with a view's keys, old ones too, moved from its search and from bare pairs to its parameters. */
export function adopt(link: Link, { fields, migration, textsOf }: Adopter): string {
  const taken: Texts[][] = []
  const takeOurs = (match: string, before: string, pairs: string): string => {
    const ours = new Set([
      ...fields.flatMap(({ keys }) => keys),
      ...conversionsIn(`#?${pairs}`, migration).keys(),
    ])
    const isForeign = (pair: string): boolean => !ours.has(formDecode(pair.split('=')[0] as string))
    const foreign = pairs.split('&').filter(isForeign).join('&')
    const isBare = before.endsWith('#')
    if (foreign === pairs || (isBare && OTHER_CONVENTION.test(foreign))) return match
    taken.push(textsOf(`#?${pairs}`))
    return before + (isBare || !foreign ? foreign : `?${foreign}`)
  }
  const kept = hrefOf(link).replace(BARE_PAIRS, takeOurs).replace(SEARCH, takeOurs)
  if (taken.length === 0) return kept

  const current = textsOf(kept)
  const moved = fields.flatMap(({ key }, index) =>
    current[index] ? [] : [[key, taken.find((texts) => texts[index])?.[index]] as const],
  )
  return update(kept, new Map([...conversionsIn(kept, migration), ...moved]))
}
