// How well a quote matches the file, with the words that differ marked.
import type { FoundQuote } from 'hpurl/documents'
import { element } from '../dom.js'
import { linkTo } from './link-to-file.js'
import type { OpenFile } from './open-file.js'

const GRADES = {
  exact: ['good', 'Exact', 'The file has these very words.'],
  loose: ['good', 'Loose', 'The file has these words, with other punctuation or marks.'],
  elided: [
    'partial',
    'Elided',
    'The file has the parts of the quote, in order. What was left out is marked.',
  ],
  near: [
    'bad',
    'Near',
    'The file says something else. Its words are marked, and the quote’s are struck out.',
  ],
  none: ['bad', 'None', 'The file has nothing like it.'],
} as const

function passageOf({ match, text, differences }: FoundQuote): HTMLElement {
  const passage = element('blockquote')
  let at = 0
  for (const { start, end, quoted } of differences) {
    passage.append(text.slice(at, start))
    if (match === 'near' && quoted) passage.append(element('del', {}, quoted))
    if (end > start) passage.append(element('ins', {}, text.slice(start, end)))
    at = end
  }
  passage.append(text.slice(at))
  return passage
}

export async function checkQuote(file: OpenFile, quote: string): Promise<HTMLElement[]> {
  if (!quote.trim()) throw new Error('Type or paste a quote first.')
  const result = await file.document.findQuote(quote)
  const [tone, grade, meaning] = GRADES[result.match]
  const heading = element('p', { className: `grade ${tone}` }, element('strong', {}, grade), ` ${meaning}`)
  if (result.match === 'none') return [heading]
  if (result.count > 1) heading.append(` It stands ${result.count} times; this is the first.`)
  linkTo(file, result.fragment)
  return [heading, passageOf(result)]
}
