import { HpurlError } from '../base/error.js'
import { isObject, objectOf } from '../base/object.js'
import { forEachChange } from '../core/encode.js'
import { type Link, trimmed } from '../core/link.js'
import { scan } from '../core/scan.js'
import { update } from '../core/update.js'
import { adopt } from './adopt.js'
import { type Field, fieldNamed, fieldOf, type Issue, type Texts } from './field.js'
import type { Param } from './param.js'
import { type Definition, paramOf, type ValidatedValue } from './validated.js'

export type { Definition }

/** What `verify` returns, as far as a view needs it. */
export interface HasEntries {
  readonly entries: readonly (readonly [string, string])[]
}

type Pairs = Iterable<readonly [string, string]>

/** A link, what `verify` returns, or pairs such as a `URLSearchParams`. */
type Source = Link | HasEntries | Pairs

/**
 * Some of a view's values. `null` or `undefined` removes one from the link, as its default does.
 *
 * @example
 * const next: Patch<{ q: string; page: number }> = { page: 2 }
 */
export type Patch<Values> = { [Name in keyof Values]?: Values[Name] | null | undefined }

/**
 * Typed parameters, as `defineParams` makes them.
 *
 * @example
 * const pageOf = (view: View<{ page: number }>, link: string) => view.read(link).page
 */
export interface View<Values> {
  /** A missing or bad parameter gives its default, else `undefined`. */
  read(source: Source): Values
  check(source: Source): { values: Values; issues: Issue[] }
  /** A new link. Defaults are left out, and keys of others stay. */
  write(link: Link, changes: Patch<Values>): string
  /** Moves this view's keys from `?q=owl` and `#q=owl` to `#?q=owl`. All else stays. */
  adopt(link: Link): string
  /** @internal */
  readonly fields: readonly Field[]
  /** @internal Each field's texts, if it has any, in the order of the fields. */
  textsOf(source: Source): Texts[]
}

/**
 * The values of a view.
 *
 * @example
 * const view = defineParams({ page: integer({ default: 1 }) })
 * type State = ValuesOf<typeof view> // { page: number }
 */
export type ValuesOf<Of> = Of extends View<infer Values> ? Values : never

/** What a codec or a validator reads as. */
export type ValueOf<Of> = Of extends Param<infer Value, infer Default> ? Value | Default : ValidatedValue<Of>

type Infer<Definitions> = { [Name in keyof Definitions]: ValueOf<Definitions[Name]> } & {}

function forEachPair(source: Source, visit: (key: string, value: string) => void): void {
  const pairs = isObject(source) && (Symbol.iterator in source ? source : (source as HasEntries).entries)
  if (pairs) forEachChange(pairs, (key, value) => visit(key, String(value)))
  else scan(trimmed(source as Link), visit)
}

/** Makes the function that finds each field's texts, under the first of its keys that a source has. */
function textFinder(fields: readonly Field[]): (source: Source) => Texts[] {
  const keys = fields.flatMap((field) => field.keys)
  if (new Set(keys).size < keys.length)
    throw new HpurlError('INVALID_OPTION', 'Two parameters have the same key')

  return (source) => {
    const found = Array<string[] | undefined>(keys.length)
    let place = -1
    forEachPair(source, (key, value) => {
      // Keys mostly come in the order of the fields, so the next one is tried first.
      place = keys[place + 1] === key ? place + 1 : keys.indexOf(key)
      if (place < 0) return
      const texts = found[place]
      if (texts) texts.push(value)
      else found[place] = [value]
    })
    if (keys.length === fields.length) return found
    return fields.map((field) => field.keys.map((key) => found[keys.indexOf(key)]).find(Boolean))
  }
}

/**
 * Names and types a link's parameters, for the page and the server alike.
 *
 * @example
 * const view = defineParams({ q: string({ default: '' }), page: integer({ default: 1, min: 1 }) })
 * view.read('#?page=3') // { q: '', page: 3 }
 * view.write('/shop', { q: 'owl', page: 1 }) // '/shop#?q=owl'
 */
export function defineParams<Definitions extends Record<string, Definition>>(
  definitions: Definitions,
): View<Infer<Definitions>> {
  const fields = Object.entries(objectOf(definitions)).map(([name, given]) => fieldOf(name, paramOf(given)))
  const textsOf = textFinder(fields)

  const read = (source: Source, issues?: Issue[]): Infer<Definitions> => {
    const texts = textsOf(source)
    // A copy has every name as its own property, `__proto__` too.
    const values: Record<string, unknown> = { ...definitions }
    fields.forEach(({ name, decode }, index) => {
      values[name] = decode(texts[index], issues)
    })
    return values as Infer<Definitions>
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
      const pairs = Object.entries(objectOf(changes)).flatMap(([name, value]) => {
        const { key, keys, encode } = fieldNamed(fields, name)
        // An alias is removed, so that it cannot stand in for a key that is cleared.
        return keys.map((each) => [each, each === key ? encode(value) : []] as const)
      })
      return update(link, pairs)
    },
    adopt: (link) => adopt(link, fields, textsOf),
  }
}
