import type { Params, UrlSerializer } from '@angular/router'
import { cut, split } from '../../core/link.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { stopAll } from '../../store/listeners.js'

/** Angular decodes a whole fragment and encodes less of it, so `%26` would come back as `&`. This keeps the parameters raw. */
const keepFragmentRaw = (serializer: UrlSerializer): (() => void) =>
  stopAll(
    wrapMethod(serializer, 'parse', (parse, url) => {
      const { base, prefix, query } = split(url)
      if (query === null) return parse(url)
      const tree = parse(`${base}#${prefix}`)
      tree.fragment = `${tree.fragment ?? ''}?${query}`
      return tree
    }),
    wrapMethod(serializer, 'serialize', (serialize, tree) => {
      const [, query] = cut(tree.fragment ?? '', '?')
      if (query === undefined) return serialize(tree)
      const { base, prefix } = split(serialize(tree))
      return `${base}#${prefix}?${query}`
    }),
  )

/** Under the hash strategy the parameters are Angular's own query, which it would spell and order anew. */
function keepQueryRaw(serializer: UrlSerializer): () => void {
  const QUERY = /^([^?#]*)(\?[^#]*)/
  const spellings = new WeakMap<Params, { raw: string; values: string }>()
  return stopAll(
    wrapMethod(serializer, 'parse', (parse, url) => {
      const tree = parse(url)
      const raw = QUERY.exec(url)?.[2]
      if (raw) spellings.set(tree.queryParams, { raw, values: JSON.stringify(tree.queryParams) })
      return tree
    }),
    wrapMethod(serializer, 'serialize', (serialize, tree) => {
      const spelling = spellings.get(tree.queryParams)
      // An app may have changed the tree in place.
      if (spelling?.values !== JSON.stringify(tree.queryParams)) return serialize(tree)
      return serialize(tree).replace(QUERY, (_, path) => path + spelling.raw)
    }),
  )
}

/**
 * Makes the router leave the parameters as they are spelled, and returns the way to stop. The app's serializer is
 * wrapped and not replaced, so that one of its own goes on working.
 */
export const keepSpelling = (serializer: UrlSerializer, isHashMode: boolean): (() => void) =>
  isHashMode ? keepQueryRaw(serializer) : keepFragmentRaw(serializer)
