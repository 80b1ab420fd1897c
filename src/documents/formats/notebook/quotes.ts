import { formatJsonPointer } from '../../../fragments/conventions/json-pointer.js'
import { withBullets } from '../../../locate/gaps.js'
import { unitFinder } from '../../citations.js'
import { COST, nodeMeter } from '../../limits.js'
import type { Citation } from '../../reader.js'
import type { DocumentOptions } from '../../types.js'
import { Rendered } from '../markdown/rendered.js'
import type { WalkOptions } from '../markdown/walk.js'
import type { Cell, Part } from './cells.js'

/** A text that a reader can copy from. All forms of one source or output are one place. */
interface Unit {
  place: number
  path: string[]
  text: string
}

/** A chart's output may hold megabytes of script. */
const SCRIPT = /<script\b.*?(?:<\/script>|$)/gis

function textsOf({ text, syntax }: Part, options: WalkOptions): string[] {
  if (syntax === 'plain') {
    options.spend?.(text.length * COST.character)
    return [text]
  }
  const isHtml = syntax === 'html'
  const source = isHtml ? text.replace(SCRIPT, '') : text
  const rendered = new Rendered(source, { ...options, isHtml })
  return [...new Set([source, rendered.flat, rendered.withoutRuby()])]
}

function unitsOf(cells: Cell[], options: DocumentOptions): Unit[] {
  const metered = { ...options, spend: nodeMeter(options, 'The notebook') }
  const places = cells.flatMap(({ source, outputs }) => [source ? [source] : [], ...outputs])
  return places.flatMap((parts, place) =>
    parts.flatMap((part) => textsOf(part, metered).map((text) => ({ place, path: part.path, text }))),
  )
}

/** Cites the source or the output that holds a quote: across its lines, and as it is rendered. */
export function quotesIn(cells: Cell[], options: DocumentOptions): (quote: string) => Citation[] {
  const units = unitsOf(cells, options)
  const find = unitFinder(units.map(({ text }) => text))
  return (quote) => {
    const best = new Map<number, Citation>()
    const whole = find(quote)
    for (const [index, distance] of whole.size ? whole : find(withBullets(quote))) {
      const { place, path } = units[index] as Unit
      if (distance < (best.get(place)?.distance ?? Infinity))
        best.set(place, { distance, fragment: () => formatJsonPointer({ kind: 'json-pointer', path }) })
    }
    return [...best.values()]
  }
}
