import { COST, nodeMeter } from '../../limits.js'
import { once } from '../../once.js'
import { type Citation, type Content, malformed, type Reader } from '../../reader.js'
import { unitSearch } from '../../unit-search.js'
import { pointerTo, readData } from './data-tree.js'
import { type JsonTree, treeOf } from './tree.js'

/** Any match in a value comes before one in the source. */
const IN_SOURCE_DISTANCE = 100
const MAX_SOURCE_QUOTE = 10_000

function citeValues(tree: JsonTree, quote: string, { options }: Content): Citation[] {
  const search = unitSearch(quote, options, (value: number) => pointerTo(tree.pathTo(value)))
  for (const value of tree.reachable()) if (!tree.isContainer(value)) search.add(tree.textOf(value), value)
  return search.finish()
}

function citeKeys(tree: JsonTree, quote: string, { options }: Content): Citation[] {
  const spend = nodeMeter(options, 'The list of places with this quote')
  const members: number[] = []
  for (const object of tree.objects()) {
    const member = tree.membersOf(object).get(quote)
    if (member === undefined) continue
    spend(COST.target)
    members.push(member)
  }
  return members
    .sort((a, b) => a - b)
    .map((member) => ({ distance: 0, fragment: () => pointerTo(tree.pathTo(member)) }))
}

/** A quote with JSON's own marks in it, such as `"name": "owl",`, however it is spaced. */
function citeSource(tree: JsonTree, quote: string, content: Content): Citation[] {
  if (!/["[\]{}]/.test(quote) || quote.length > MAX_SOURCE_QUOTE) return []
  const words = quote.replace(/,\s*$/, '').match(/[[\]{}:,]|[^\s[\]{}:,]+/g) ?? []
  const pattern = new RegExp(
    words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('\\s*'),
    'g',
  )
  const spend = nodeMeter(content.options, 'The list of places with this quote')
  return Array.from(content.text().matchAll(pattern), ({ 0: { length }, index }) => {
    spend(COST.target)
    return {
      distance: IN_SOURCE_DISTANCE,
      fragment: () => pointerTo(tree.pathTo(tree.valueAround(index, index + length))),
    }
  })
}

/** The values of a JSON document, also of one that is more than data, as a notebook is. */
export function readJson(content: Content): Reader {
  const tree = once(() => treeOf(content))
  return {
    ...readData(content, tree),
    cite(quote) {
      for (const cite of [citeValues, citeKeys, citeSource]) {
        const citations = cite(tree(), quote, content)
        if (citations.length) return citations
      }
      return []
    },
  }
}

export function read(content: Content): Reader {
  const json = readJson(content)
  return {
    ...json,
    async follow(readings, fragment) {
      const outcome = await json.follow(readings, fragment)
      const isOnlyName = readings.length === 1 && readings[0]?.kind === 'id'
      return !outcome && isOnlyName
        ? malformed(
            'The fragment is ignored. A JSON Pointer starts with "/", and this document has no $anchor',
          )
        : outcome
    },
  }
}
