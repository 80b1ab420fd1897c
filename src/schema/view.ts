import { HpurlError } from '../base/error.js'
import { type Link, trimmed } from '../core/link.js'
import { scan } from '../core/scan.js'
import { update } from '../core/update.js'
import { type Field, fieldNamed, fieldOf, type Issue } from './field.js'
import type { Param } from './param.js'

/** What `verify` returns, as far as a view needs it. */
export interface HasEntries {
  readonly entries: readonly (readonly [string, string])[]
}

/**
 * Some of a view's values. `undefined` removes one from the link, as its default does.
 *
 * @example
 * const next: Patch<{ q: string; page: number }> = { page: 2 }
 */
export type Patch<Values> = { [Name in keyof Values]?: Values[Name] | undefined }

/**
 * Typed parameters, as `defineParams` makes them.
 *
 * @example
 * const pageOf = (view: View<{ page: number }>, link: string) => view.read(link).page
 */
export interface View<Values> {
  /** A missing or bad parameter gives its default, else `undefined`. */
  read(source: Link | HasEntries): Values
  check(source: Link | HasEntries): { values: Values; issues: Issue[] }
  /** A new link. Defaults are left out, and keys of others stay. */
  write(link: Link, changes: Patch<Values>): string
  /** @internal */
  readonly fields: readonly Field[]
  /** @internal Each field's texts, if it has any, in the order of the fields. */
  textsOf(source: Link | HasEntries): string[][]
}

/**
 * The values of a view.
 *
 * @example
 * const view = defineParams({ page: integer({ default: 1 }) })
 * type State = ValuesOf<typeof view> // { page: number }
 */
export type ValuesOf<Of> = Of extends View<infer Values> ? Values : never

type Infer<Params> = {
  [Name in keyof Params]: Params[Name] extends Param<infer Value, infer Default> ? Value | Default : never
} & {}

/**
 * Names and types a link's parameters, for the page and the server alike.
 *
 * @example
 * const view = defineParams({ q: string({ default: '' }), page: integer({ default: 1, min: 1 }) })
 * view.read('#?page=3') // { q: '', page: 3 }
 * view.write('/shop', { q: 'owl', page: 1 }) // '/shop#?q=owl'
 */
export function defineParams<Params extends Record<string, Param<unknown>>>(
  params: Params,
): View<Infer<Params>> {
  const fields = Object.entries(params).map(([name, param]) => fieldOf(name, param))
  const keys = fields.map((field) => field.key)
  if (new Set(keys).size < fields.length)
    throw new HpurlError('INVALID_OPTION', 'Two parameters have the same key')

  const textsOf = (source: Link | HasEntries): string[][] => {
    const found = Array<string[]>(keys.length)
    let index = -1
    const collect = (key: string, value: string): void => {
      // Keys mostly come in the order of the fields, and comparing one beats hashing it.
      if (keys[++index] !== key) index = keys.indexOf(key)
      if (index < 0) return
      if (!found[index]?.push(value)) found[index] = [value]
    }
    const { entries } = source as Partial<HasEntries>
    if (entries) for (const [key, value] of entries) collect(key, value)
    else scan(trimmed(source as Link), collect)
    return found
  }

  const read = (source: Link | HasEntries, issues?: Issue[]): Infer<Params> => {
    const found = textsOf(source)
    const values: Record<string, unknown> = { ...params }
    fields.forEach(({ name, decode }, index) => {
      values[name] = decode(found[index], issues)
    })
    return values as Infer<Params>
  }

  return {
    fields,
    textsOf,
    read: (source) => read(source),
    check(source) {
      const issues: Issue[] = []
      return { values: read(source, issues), issues }
    },
    write(link, changes) {
      const pairs = Object.entries(changes).map(([name, value]) => {
        const { key, encode } = fieldNamed(fields, name)
        return [key, encode(value)]
      })
      return update(link, Object.fromEntries(pairs))
    },
  }
}
