import { HpurlError } from '../base/error.js'
import { stringify } from './encode.js'
import { hrefOf, type Link, split, stripDirective } from './link.js'
import { entries } from './read.js'
import { update } from './update.js'

const MUTATORS = ['append', 'delete', 'set', 'sort'] as const

function checked(link: Link, base?: Link): [string, string?] {
  const parts: [string, string?] = base === undefined ? [hrefOf(link)] : [hrefOf(link), hrefOf(base)]
  if (URL.canParse(...parts)) return parts
  throw new HpurlError('INVALID_LINK', 'Not a valid URL; a relative link needs a base as the second argument')
}

/**
 * A `URL` whose fragment parameters are as easy to reach as its search parameters.
 *
 * @example
 * const url = new HPURL('https://example.com/page')
 * url.hashParams.set('a', 'b')
 * url.hashPrefix = 'top'
 * url.href // 'https://example.com/page#top?a=b'
 */
export class HPURL extends URL {
  // Setting a URL's `search` is the only way to refill a URLSearchParams in place, so a spare URL owns ours.
  #holder: URL | undefined

  constructor(link: Link, base?: Link) {
    super(...checked(link, base))
  }

  // Node's types declare `href` and `hash` as plain properties, so the accessors stay out of ours.
  /** @internal */
  override get href(): string {
    return super.href
  }

  /** @internal */
  override set href(href: string) {
    super.href = checked(String(href))[0]
    this.#refill()
  }

  /** @internal */
  override get hash(): string {
    return super.hash
  }

  /** @internal */
  override set hash(hash: string) {
    super.hash = hash
    this.#refill()
  }

  /** The fragment's raw text before the `?`, without a fragment directive. */
  get hashPrefix(): string {
    return split(stripDirective(this)).prefix ?? ''
  }

  set hashPrefix(prefix: string) {
    this.href = update(this, {}, { prefix })
  }

  /** Live, as `searchParams` is. `set` and `delete(key)` leave the other pairs' spelling alone. */
  get hashParams(): URLSearchParams {
    if (!this.#holder) {
      this.#holder = new URL('hpurl:/')
      this.#refill()
      for (const method of MUTATORS) {
        const value = (...args: unknown[]): void => this.#mutate(method, args)
        Object.defineProperty(this.#holder.searchParams, method, { value })
      }
    }
    return this.#holder.searchParams
  }

  #refill(): void {
    if (this.#holder) this.#holder.search = `?${split(this).query ?? ''}`
  }

  #mutate(method: (typeof MUTATORS)[number], args: unknown[]): void {
    const visible = stripDirective(this)
    const params = new URLSearchParams(entries(visible))
    Reflect.apply(params[method], params, args)
    const key = String(args[0])
    if (method === 'set' || (method !== 'sort' && !(params.has(key) && this.hashParams.has(key)))) {
      this.href = update(this, { [key]: params.getAll(key) })
    } else {
      // The order among keys is at stake, so the whole query is written anew.
      const directive = /:~:.*/.exec(this.hash)?.[0] ?? ''
      const link = `${split(this).base}#${this.hashPrefix}?${stringify(params)}${directive}`
      this.href = update(link, {})
    }
  }
}
