import { invalidOption } from '../base/options.js'
import {
  type Bounds,
  boundsCheck,
  type Defaulted,
  fail,
  type NoOptions,
  type Param,
  type ParamOptions,
  type ParamWith,
} from './param.js'
import { separatedBy } from './separator.js'
import { type Definition, paramOf } from './validated.js'
import type { Validator } from './validator.js'

interface ListOptions<Item> extends ParamOptions<Item[]>, Bounds<number> {
  /** Joins the items in one value, `tags=a,b`. Without it, the key is repeated. */
  separator?: string | undefined
  /** With `'drop'`, a bad item is an issue and the others stay. Without it, one bad item spoils the list. */
  invalid?: 'drop' | undefined
}

// A lone empty text is the empty list. To stay distinct, a lone text of nothing but "~" gets one more.
const needsMark = (texts: readonly string[]): boolean => texts.length === 1 && /^~*$/.test(texts[0] as string)

function marked(texts: string[]): string[] {
  if (texts.length === 0) return ['']
  return needsMark(texts) ? [`${texts[0]}~`] : texts
}

const unmarked = (texts: readonly string[]): readonly string[] =>
  needsMark(texts) ? texts.filter(Boolean).map((text) => text.slice(1)) : texts

/**
 * A repeated key, `tag=a&tag=b`, or with a separator `tags=a,b`. `min` and `max` bound the number of items.
 *
 * @example
 * list(string(), { key: 'tag', default: [] })
 * list(integer(), { separator: ',' })
 */
export function list<Item>(
  definition: Param<Item, unknown> | Validator<Item>,
  options: Defaulted<ListOptions<NoInfer<Item>>, NonNullable<unknown>>,
): Param<Item[], Item[]>
export function list<Item>(
  definition: Param<Item, unknown> | Validator<Item>,
  options: Defaulted<ListOptions<NoInfer<Item>>, null>,
): Param<Item[], Item[] | null>
export function list<Item, Options extends ListOptions<NoInfer<Item>> = NoOptions>(
  definition: Param<Item, unknown> | Validator<Item>,
  options?: Options,
): ParamWith<Item[], Options>
export function list<Item, Options extends ListOptions<NoInfer<Item>> = NoOptions>(
  definition: Param<Item, unknown> | Validator<Item>,
  options?: Options,
): ParamWith<Item[], Options> {
  const item = paramOf(definition as Definition)
  const checkBounds = boundsCheck(options, ' items')
  const separator = options?.separator === undefined ? undefined : separatedBy(options.separator)
  if (options?.invalid && options.invalid !== 'drop') invalidOption("invalid must be 'drop', or left out")

  const read: Param<unknown[]>['read'] = (texts, onDrop) => {
    const itemTexts = separator ? unmarked(texts).flatMap(separator.split) : unmarked(texts)
    const items = itemTexts.flatMap((text) => {
      try {
        return [item.read([text], onDrop)]
      } catch (error) {
        if (!onDrop || !options?.invalid) throw error
        onDrop(text, error)
        return []
      }
    })
    checkBounds(items.length)
    return items
  }
  const write = (values: Item[]): string[] => {
    if (!Array.isArray(values)) fail('expected an array')
    checkBounds(values.length)
    // The copy shows a hole as `undefined`, which `flatMap` would skip.
    const items = [...values].flatMap((value) => item.write(value))
    if (items.length !== values.length) fail('a list in a list needs a separator')
    return marked(separator && items.length > 0 ? [separator.join(items)] : items)
  }
  return { ...options, item, read, write } as Param<unknown> as ParamWith<Item[], Options>
}
