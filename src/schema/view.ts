import { objectOf } from '../base/object.js'
import { invalidOption } from '../base/options.js'
import type { Link } from '../core/link.js'
import { adopt } from './adopt.js'
import { edited, editsFor } from './edits.js'
import { type Field, fieldOf, type Issue, type Texts } from './field.js'
import { type Migration, migrated, migrationOf, underPrefix } from './migration.js'
import type { Param } from './param.js'
import { forEachPair, type HasEntries, type Source } from './source.js'
import { type Definition, paramOf, type ValidatedValue } from './validated.js'

export type { Definition, HasEntries }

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
  /** A new link. Defaults are left out, and keys of others stay. `null` clears every key of this view. */
  write(link: Link, changes: Patch<Values> | null): string
  /** This view's parameters alone, in one spelling and order, as `#?q=owl`: a saved view. Empty if there are none. */
  pick(source: Source): string
  /** Moves this view's keys from `?q=owl` and `#q=owl` to `#?q=owl`. All else stays. */
  adopt(link: Link): string
  /**
   * The same view with `prefix` before each key, to have it twice on a page. Its own `migrate` goes on seeing the
   * keys without the prefix. One that is given here runs first, and sees the link's keys as they are.
   */
  prefixed(prefix: string, options?: ViewOptions): View<Values>
  /** @internal */
  readonly fields: readonly Field[]
  /** @internal */
  readonly migration: Migration | undefined
  /** @internal Each field's texts, if it has any, in the order of the fields. */
  textsOf(source: Source, issues?: Issue[]): Texts[]
}

/** A view of any values, for a list of views to adopt. */
export type AnyView = Pick<View<unknown>, 'adopt'>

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

interface ViewOptions {
  /**
   * Converts an old link: it edits a copy of the parameters before each read. It must delete the old keys, and
   * leave a link that is already new as it is.
   */
  migrate?: ((params: URLSearchParams) => void) | undefined
}

/** Makes the function that finds each field's texts, under the first of its keys that a source has. */
function textFinder(fields: readonly Field[]): (source: Source) => Texts[] {
  const keys = fields.flatMap((field) => field.keys)
  const shared = keys.find((key, place) => keys.indexOf(key) < place)
  if (shared !== undefined) invalidOption(`Two parameters have the key "${shared}"`)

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

function viewOf<Values>(
  definitions: Record<string, Definition>,
  keyPrefix: string,
  migration: Migration | undefined,
): View<Values> {
  const fields = Object.entries(definitions).map(([name, given]) => fieldOf(name, paramOf(given), keyPrefix))
  const findTexts = textFinder(fields)
  const textsOf = (source: Source, issues?: Issue[]): Texts[] =>
    findTexts(migration ? migrated(source, migration, issues) : source)

  const read = (source: Source, issues?: Issue[]): Values => {
    const texts = textsOf(source, issues)
    // A copy has every name as its own property, `__proto__` too.
    const values: Record<string, unknown> = { ...definitions }
    fields.forEach(({ name, decode }, index) => {
      values[name] = decode(texts[index], issues)
    })
    return values as Values
  }

  const view: View<Values> = {
    fields,
    migration,
    textsOf,
    read: (source) => read(source),
    check(source) {
      const issues: Issue[] = []
      return { values: read(source, issues), issues }
    },
    write: (link, changes) => edited(link, editsFor(view, link, changes)),
    pick(source) {
      const texts = textsOf(source)
      const held = fields.map(({ name, parse }, index) => [name, parse(texts[index])])
      return view.write('', Object.fromEntries(held))
    },
    adopt: (link) => adopt(link, view),
    prefixed(prefix, options) {
      if (typeof prefix !== 'string') invalidOption('A prefix is a text')
      const own = migration && underPrefix(prefix, migration)
      return viewOf(definitions, prefix + keyPrefix, migrationOf(options?.migrate, own))
    },
  }
  return view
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
  options?: ViewOptions,
): View<Infer<Definitions>> {
  return viewOf({ ...objectOf(definitions) }, '', migrationOf(options?.migrate))
}
