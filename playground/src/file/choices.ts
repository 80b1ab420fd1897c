// Lists of places in the file to choose from: its anchors, and where a quote stands.
import { button, byId, element } from '../dom.js'
import { report } from '../notes.js'
import { counted, shorten } from '../words.js'
import { MAX_PLACES, type Place, placesOf } from './citing.js'
import { linkTo } from './link-to-file.js'
import type { OpenFile } from './open-file.js'

const MAX_ANCHORS = 500
const CONTEXT = 25

/** Escapes of ASCII stay, since they tell one fragment from another. */
const readable = (fragment: string): string => fragment.replace(/(%[89A-F][\dA-F])+/gi, decodeURIComponent)

function choice(file: OpenFile, fragment: string, label: string, line: number | undefined): HTMLElement {
  const choose = button(label, () =>
    report('quote-note', () => {
      linkTo(file, fragment)
      return ''
    }),
  )
  if (line) choose.append(element('small', {}, ` line ${line}`))
  return element('li', {}, choose)
}

export async function anchorsOf(file: OpenFile): Promise<HTMLElement[]> {
  const anchors = await file.document.anchors()
  if (anchors.length === 0) return []
  const items = anchors
    .slice(0, MAX_ANCHORS)
    .map(({ fragment, line }) => choice(file, fragment, shorten(`#${readable(fragment)}`, 60), line))
  const title = `${anchors.length > MAX_ANCHORS ? `The first ${MAX_ANCHORS} of ` : ''}${counted(anchors.length, 'anchor')}`
  return [element('h3', {}, title), element('ul', { className: 'choices' }, ...items)]
}

function labelOf({ type, text }: OpenFile, { fragment, target }: Place): string {
  const { start, end = 0 } = target ?? {}
  if (start === undefined || !['txt', 'md'].includes(type)) return shorten(`#${readable(fragment)}`, 80)
  return `…${shorten(text.slice(Math.max(0, start - CONTEXT), end + CONTEXT).replace(/\s+/g, ' '), 80)}…`
}

/** Links to a quote, or asks which of its places is meant. */
export async function linkToQuote(file: OpenFile, quote: string): Promise<string> {
  if (!quote.trim()) throw new Error('Type some words from the file first.')
  const places = await placesOf(file, quote)
  const [first] = places
  if (!first) throw new Error('Those words are not in the file. Try fewer of them, or select them below.')
  if (places.length === 1) {
    linkTo(file, first.fragment)
    return ''
  }
  const items = places
    .slice(0, MAX_PLACES)
    .map((place) => choice(file, place.fragment, labelOf(file, place), place.target?.line))
  byId('places').replaceChildren(element('ol', { className: 'choices' }, ...items))
  return places.length > MAX_PLACES
    ? `It stands more than ${MAX_PLACES} times. Choose one of the first, or quote more.`
    : `It stands ${places.length} times. Choose one.`
}
