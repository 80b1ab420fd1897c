import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cursorFor } from '../../dist/locate/cursor.js'
import { fold } from '../../dist/locate/fold.js'
import { searchableText } from '../../dist/locate/searchable.js'
import { withTrigrams } from '../../dist/locate/trigrams.js'

const word = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength, size: 'max' })

test('a search finds what indexOf does, with and without the index', () => {
  fc.assert(
    fc.property(
      word(0, 200),
      fc.array(word(1, 5), { minLength: 15, maxLength: 20 }),
      fc.integer({ min: 1, max: 9 }),
      (text, terms, step) => {
        const indexed = withTrigrams(fold(text))
        for (const term of terms) {
          for (const { next } of [cursorFor(indexed, term), cursorFor(fold(text), term)]) {
            const froms = Array.from({ length: 30 }, (_, count) => count * step)
            expect(froms.map(next)).toEqual(froms.map((from) => text.indexOf(term, from)))
          }
        }
      },
    ),
    { numRuns: 50 },
  )
})

test('the fragment of a loose quote has the spelling of the text', () => {
  const text = searchableText('The nest is high – very high.')
  const [match] = text.quotes('is high - very')
  expect(decodeURIComponent(text.fragment(match, 'is high - very'))).toBe(':~:text=is high – very')
})

test('copies that no context tells apart are numbered, in the spelling of the text', () => {
  const text = searchableText('a–b\n'.repeat(5))
  expect(decodeURIComponent(text.fragment(text.quotes('a-b')[3], 'a-b'))).toBe('!s4!a–b')
})
