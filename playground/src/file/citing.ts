// From a quote or a selection to a fragment.
import type { Target } from 'hpurl/documents'
import { format } from 'hpurl/fragments'
import { codeOf } from '../words.js'
import type { OpenFile } from './open-file.js'

export const MAX_PLACES = 20

export interface Place {
  fragment: string
  target: Target | undefined
}

async function placeOf({ document }: OpenFile, fragment: string): Promise<Place> {
  return { fragment, target: (await document.follow(`#${fragment}`)).targets[0] }
}

/** Where the library finds a quote, up to one more than `MAX_PLACES`. */
async function citations(file: OpenFile, quote: string): Promise<Place[]> {
  const places: Place[] = []
  try {
    while (places.length <= MAX_PLACES)
      places.push(await placeOf(file, await file.document.cite(quote, { occurrence: places.length + 1 })))
  } catch (error) {
    // A file that its own type cannot read still has a source to search.
    if (!['QUOTE_NOT_FOUND', 'BAD_DOCUMENT'].includes(codeOf(error) ?? '')) throw error
  }
  return places
}

function positionOf(text: string, start: number, end: number): string {
  const characters = (offset: number): number => [...text.slice(0, offset).replaceAll('\r\n', '\n')].length
  return format({ kind: 'text-range', unit: 'char', start: characters(start), end: characters(end) })
}

/** What to cite for a span of the source. Of a JSON member, that is its value. */
function quoteOf({ type, text }: OpenFile, start: number, end: number): string {
  const source = text.slice(start, end).trim()
  if (type !== 'json') return source
  const value = source.replace(/^"[^"\n]*"\s*:\s*(?=\S)/, '').replace(/,$/, '')
  return /^"(.+)"$/.exec(value)?.[1] ?? value
}

/** The citation of this very span of the source, or else its position. */
export async function fragmentOfSpan(file: OpenFile, start: number, end: number): Promise<string> {
  const overlaps = ({ target }: Place): boolean =>
    (target?.start ?? end) < end && (target?.end ?? start) > start
  const places = await citations(file, quoteOf(file, start, end))
  return places.find(overlaps)?.fragment ?? positionOf(file.text, start, end)
}

/** Where a quote stands in the source, such as a JSON value with its key. Spacing may differ. */
async function inSource(file: OpenFile, quote: string): Promise<Place[]> {
  const tokens = quote.match(/[\p{L}\p{N}]+|\S/gu) ?? []
  const pattern = tokens.map((token) => token.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('\\s*')
  const places: Place[] = []
  for (const { 0: text, index } of file.text.matchAll(new RegExp(pattern, 'g'))) {
    places.push(await placeOf(file, await fragmentOfSpan(file, index, index + text.length)))
    if (places.length > MAX_PLACES) break
  }
  return places
}

export async function placesOf(file: OpenFile, quote: string): Promise<Place[]> {
  const places = await citations(file, quote)
  return places.length ? places : inSource(file, quote)
}
