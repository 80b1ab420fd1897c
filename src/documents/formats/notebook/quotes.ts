import { formatJsonPointer } from '../../../fragments/conventions/json-pointer.js'
import { unitFinder } from '../../citations.js'
import { once } from '../../once.js'
import type { Citation } from '../../reader.js'
import type { DocumentOptions } from '../../types.js'
import { Rendered } from '../markdown/rendered.js'
import type { Cell, Part } from './cells.js'

/** A text that a reader can copy from. All forms of one source or output are one place. */
interface Unit {
  place: number
  path: string[]
  text: string
}

function textsOf({ text, syntax }: Part, options: DocumentOptions): string[] {
  if (syntax === 'plain') return [text]
  const rendered = new Rendered(text, { ...options, isHtml: syntax === 'html' })
  return [...new Set([text, rendered.flat, rendered.withoutRuby()])]
}

function unitsOf(cells: Cell[], options: DocumentOptions): Unit[] {
  const places = cells.flatMap(({ source, outputs }) => [source ? [source] : [], ...outputs])
  return places.flatMap((parts, place) =>
    parts.flatMap((part) => textsOf(part, options).map((text) => ({ place, path: part.path, text }))),
  )
}

/** Cites the source or the output that holds a quote: across its lines, and as it is rendered. */
export function quotesIn(cells: Cell[], options: DocumentOptions): (quote: string) => Citation[] {
  const units = once(() => unitsOf(cells, options))
  const find = once(() => unitFinder(units().map(({ text }) => text)))
  return (quote) => {
    const best = new Map<number, Citation>()
    for (const [index, distance] of find()(quote)) {
      const { place, path } = units()[index] as Unit
      if (distance < (best.get(place)?.distance ?? Infinity))
        best.set(place, { distance, fragment: () => formatJsonPointer({ kind: 'json-pointer', path }) })
    }
    return [...best.values()]
  }
}
