import { HpurlError } from '../../base/error.js'
import { defined } from '../../fragments/convention.js'
import { countInPlace, findStored } from '../../locate/quotes/find-stored.js'
import { findByLetters, findLike } from '../../locate/quotes/find-typed.js'
import { type Lettered, lettered } from '../../locate/quotes/lettered.js'
import { atMost, type Match, rankOf } from '../../locate/quotes/match.js'
import { workMeter } from '../../locate/quotes/same-letters.js'
import { once } from '../once.js'
import type { Quotable } from '../reader.js'
import { differencesOf, selectorOf, textOf } from './describe.js'
import type { QuoteResult, TextQuoteSelector } from './types.js'

export type QuoteFinder = (quote: string | TextQuoteSelector, occurrence?: number) => QuoteResult

/** The best matches, and the form of the text that has them. */
interface Best {
  view: Lettered
  matches: Match[]
}

const hasContext = ({ prefix, suffix }: TextQuoteSelector): boolean =>
  /[\p{L}\p{N}]/u.test(`${prefix ?? ''}${suffix ?? ''}`)

/** Finds quotes in one text, which is prepared once. */
export function quoteFinder(quotable: Quotable): QuoteFinder {
  const { text, withoutAsides = text, obstacle } = quotable
  const whole = lettered(text)
  const plain = once(() => lettered(withoutAsides))

  /** The text without its asides is asked only where the whole text does not have the quote's words. */
  function inEither(find: (view: Lettered) => Match[]): Best {
    const matches = find(whole)
    const [first] = matches
    if (withoutAsides === text || (first && first.grade !== 'near')) return { view: whole, matches }
    const others = find(plain()).map((match) => atMost('loose', match))
    const [other] = others
    const isBetter = other && (!first || rankOf(other) < rankOf(first) || other.similarity > first.similarity)
    return isBetter ? { view: plain(), matches: others } : { view: whole, matches }
  }

  function search(quote: string | TextQuoteSelector): Best {
    const meter = workMeter()
    if (typeof quote !== 'string' && hasContext(quote))
      return { view: whole, matches: findStored(whole, quote, meter) }
    const typed = typeof quote === 'string' ? quote : quote.exact
    const respelled = quotable.respell?.(typed) ?? []
    const byLetters = inEither((view) => findByLetters(view, typed, meter, respelled))
    return byLetters.matches.length ? byLetters : inEither((view) => findLike(view, typed, meter))
  }

  return (quote, occurrence = 1) => {
    const { view, matches } = search(quote)
    if (matches.length === 0 && obstacle) throw obstacle
    if (matches.length === 0) return { match: 'none' }
    const match = matches[occurrence - 1]
    if (!match)
      throw new HpurlError(
        'QUOTE_NOT_FOUND',
        `The quote has no occurrence ${occurrence}; the last is ${matches.length}`,
      )
    return {
      match: match.grade,
      text: textOf(view.source, match),
      ...defined(quotable.locate(match)),
      selector: selectorOf(text, match, (selector) => countInPlace(whole, selector) <= 1),
      count: matches.length,
      differences: differencesOf(view.source, match),
    }
  }
}
