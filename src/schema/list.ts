import {
  type Bounds,
  boundsCheck,
  fail,
  type NoOptions,
  type Param,
  type ParamOptions,
  type ParamWith,
} from './param.js'

// A lone empty text is the empty list. To stay distinct, a lone item of nothing but "~" gets one more.
const needsMark = (texts: readonly string[]): boolean => texts.length === 1 && /^~*$/.test(texts[0] as string)

/**
 * A repeated key, `tag=a&tag=b`. `min` and `max` bound the number of items.
 *
 * @example
 * list(string(), { key: 'tag', default: [] })
 */
export function list<Item, Options extends ParamOptions<NoInfer<Item>[]> & Bounds<number> = NoOptions>(
  item: Param<Item, unknown>,
  options = {} as Options,
): ParamWith<Item[], Options> {
  const checkBounds = boundsCheck(options, ' items')
  const read = (texts: readonly string[]): Item[] => {
    const items = needsMark(texts) ? texts.filter(Boolean).map((text) => text.slice(1)) : texts
    checkBounds(items.length)
    return items.map((text) => item.read([text]))
  }
  const write = (values: Item[]): string[] => {
    if (!Array.isArray(values)) fail('expected an array')
    checkBounds(values.length)
    const texts = [...values].flatMap((value) => item.write(value))
    if (texts.length !== values.length) fail('a list cannot hold lists; use json()')
    return needsMark(texts) ? [`${texts[0]}~`] : texts.length ? texts : ['']
  }
  return { ...options, read, write } as Param<Item[]> as ParamWith<Item[], Options>
}
