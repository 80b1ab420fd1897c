import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { isPacked, type Page, unpack } from '../formats/page.js'
import type { Fault, PageLink } from '../graph/link.js'
import type { IdRules } from '../publishers/publisher.js'
import { escapedLike, type Speller, spellerFor } from './nearest.js'

const ID_RANGE = /^(L?)(\d+)-L?(\d+)$/
/** A few searches in the packed ids cost less than a set of them. */
const MAX_SEARCHES = 12

/** The ids of one page. */
export class Anchors {
  readonly #packed: string
  #unpacked: Set<string> | undefined
  #searches = 0
  /** These and the publisher's further ids, as it reads fragments. Most links spell an id exactly, and never need them. */
  #readings: Set<string> | undefined
  #speller: Speller | undefined

  constructor(
    page: Page,
    readonly rules: IdRules,
  ) {
    this.#packed = page.ids
  }

  get #ids(): Set<string> {
    this.#unpacked ??= new Set(unpack(this.#packed))
    return this.#unpacked
  }

  /** HTML Standard, "select the indicated part": as it is written, then decoded, then the top. */
  has(fragment: string): boolean {
    const isSearched = !this.#unpacked && this.#searches++ < MAX_SEARCHES
    if ((isSearched && isPacked(fragment, this.#packed)) || this.#ids.has(fragment)) return true
    const id = fragment.includes('%') ? percentDecode(fragment) : fragment
    const { idFor } = this.rules
    this.#readings ??= this.#allReadings()
    return this.#readings.has(idFor?.(id) ?? id) || /^(top)?$/i.test(id)
  }

  #allReadings(): Set<string> {
    for (const id of this.rules.more?.() ?? []) this.#ids.add(id)
    const { idFor } = this.rules
    return idFor ? new Set(Array.from(this.#ids, (id) => idFor(id))) : this.#ids
  }

  /** `#88-90` in a listing whose lines have ids: a script marks them. */
  hasRange(fragment: string): boolean {
    const [, letter, first, last] = ID_RANGE.exec(fragment) ?? []
    return letter !== undefined && this.#ids.has(letter + first) && this.#ids.has(letter + last)
  }

  /** The fault of a link whose id is not here. */
  faultOf({ href, fragment }: PageLink, shownFile: string): Fault {
    const [written] = cut(cut(fragment, ':~:')[0], '?')
    const id = percentDecode(written)
    const fault: Fault = { code: 'MISSING_TARGET', message: `${shownFile} has no #${id}` }
    this.#speller ??= spellerFor(this.#ids)
    const near = href.includes(`#${written}`) ? this.#speller(id) : undefined
    if (near === 'too-many') return { ...fault, isUnsearched: true }
    if (!near || near.isAnother) return fault
    const suggestion = href.replace(`#${written}`, () => `#${escapedLike(written, near.name)}`)
    return near.slips?.length
      ? { ...fault, suggestion, slips: near.slips }
      : { ...fault, suggestion, isCertain: !!near.slips }
  }
}
