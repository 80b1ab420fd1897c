import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { type Page, unpack } from '../formats/page.js'
import type { Fault, Link } from '../graph/link.js'
import type { IdRules } from '../publishers/publisher.js'
import { escapedLike, type Speller, spellerFor } from './nearest.js'

const ID_RANGE = /^(L?)(\d+)-L?(\d+)$/

/** The ids of one page. */
export class Anchors {
  readonly #ids: Set<string>
  /** The ids as a flavor reads fragments. */
  readonly #readings: Set<string>
  #speller: Speller | undefined

  constructor(
    page: Page,
    readonly rules: IdRules,
  ) {
    const { idFor, more = [] } = rules
    const ids = [...unpack(page.ids), ...more]
    this.#ids = new Set(ids)
    this.#readings = idFor ? new Set(ids.map(idFor)) : this.#ids
  }

  /** HTML Standard, "select the indicated part": as it is written, then decoded, then the top. */
  has(fragment: string): boolean {
    if (this.#ids.has(fragment)) return true
    const id = fragment.includes('%') ? percentDecode(fragment) : fragment
    return this.#readings.has(this.rules.idFor?.(id) ?? id) || /^(top)?$/i.test(id)
  }

  /** `#88-90` in a listing whose lines have ids: a script marks them. */
  hasRange(fragment: string): boolean {
    const [, letter, first, last] = ID_RANGE.exec(fragment) ?? []
    return letter !== undefined && this.#ids.has(letter + first) && this.#ids.has(letter + last)
  }

  /** The fault of a link whose id is not here. */
  faultOf({ href, fragment }: Link, shownFile: string): Fault {
    const [written] = cut(cut(fragment, ':~:')[0], '?')
    const id = percentDecode(written)
    this.#speller ??= spellerFor(this.#ids)
    const near = href.includes(`#${written}`) ? this.#speller(id) : undefined
    return {
      code: 'MISSING_TARGET',
      message: `${shownFile} has no #${id}`,
      suggestion: near && href.replace(`#${written}`, () => `#${escapedLike(written, near.name)}`),
      isCertain: near?.isCertain,
    }
  }
}
