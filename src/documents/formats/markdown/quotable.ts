import { findVerbatim } from '../../../locate/find-citable.js'
import { fold } from '../../../locate/fold.js'
import { withTrigrams } from '../../../locate/trigrams.js'
import { once } from '../../once.js'
import type { ElementTest } from '../../quotes/exclude.js'
import { mattersToQuotes, viewsOf } from '../../quotes/views.js'
import type { Quotable } from '../../reader.js'
import type { Rendered } from './rendered.js'

/** Only a quote with one of these can differ from its rendered text. */
const MARK = /[*_`~[\]<>&|#\\]|^\s*[-+\d]/m

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** Markdown is quoted as it is rendered. A quote that was copied from the source is rendered with it. */
export function quotableText(
  source: string,
  rendered: Rendered,
  isExcluded: ElementTest,
): Omit<Quotable, 'locate'> {
  const elements = rendered.textElements().filter(({ element }) => mattersToQuotes(element, isExcluded))
  const views = viewsOf(rendered.flat, elements, isExcluded)
  const folded = once(() => withTrigrams(fold(source)))
  return {
    ...views,
    respell(quote) {
      const copy = MARK.test(quote)
        ? findVerbatim(folded(), quote).find(
            ({ start, end }) => squeezed(source.slice(start, end)) === squeezed(quote),
          )
        : undefined
      if (!copy) return []
      const { start, end } = rendered.inText(copy)
      return [views.text.slice(start, end).trim()]
    },
  }
}
