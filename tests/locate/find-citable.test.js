import { expect, test } from 'vitest'
import { findCitable } from '../../dist/locate/find-citable.js'
import { BLOCK_BREAK, fold } from '../../dist/locate/fold.js'

const found = (text, quote, options) =>
  findCitable(fold(text), quote, options).map(({ start, end }) => text.slice(start, end))

test.each([
  ['a line-end hyphen', 'spring migra-\ntion', 'spring migration'],
  ['a hyphen that belongs', 'a well-\nknown owl', 'a well-known owl'],
  ['a hyphen in the quote', 'spring migration', 'spring migra-\ntion'],
  ['a soft hyphen', 'migra\u00adtion', 'migration'],
  ['a soft hyphen at a line end', 'migra\u00ad\ntion', 'migration'],
  [
    'loose accents',
    'M¨owe, caf´e, d´ej`a, fran¸cais, Dvoˇr´ak, na¨ıve',
    'Möwe, café, déjà, français, Dvořák, naïve',
  ],
  ['a loose accent that starts a word', 'die ¨Ubung ist `a la', 'die Übung ist à la'],
  ['ligatures', 'eﬃ-\ncient ﬂight', 'efficient flight'],
  ['dashes', 'high – very—high, 3−2', 'high - very--high, 3-2'],
  ['a dash in the quote', 'high -- very', 'high—very'],
  ['quotes', '„Gruß“ and « salut »', '"Gruß" and "salut"'],
  ["TeX's quotes", "``owl''", '“owl”'],
  ['spaces around punctuation', '(U1, U2) ...', '( U1 , U2 )…'],
  ['a line break in Japanese', 'フクロ\nウがいます。', 'フクロウがいます。'],
  ['spaces between Chinese and Latin', '使用 Debian 系统', '使用Debian系统'],
  ['bullets', 'owls • wrens', 'owls\n- wrens'],
  ['astral letters', '𠮷\n野 – 𠮷', '𠮷野 - 𠮷'],
])('a quote is found across %s', (_, passage, quote) =>
  expect(found(`See: ${passage} (end)`, quote)).toEqual([passage]),
)

test.each([
  ['re-sign', 'resign'],
  ['nowhere', 'now here'],
  ['it was 5 degrees', 'it was -5 degrees'],
  ['5 degrees', '-5 degrees'],
  ['pages 1-\n2', 'pages 12'],
  ['a total of 1.5 litres', 'a total of 15 litres'],
  ['a total of 1 5 litres of water', 'a total of 15 litres of water'],
  ['use --force', 'use -force'],
  ['x < y', 'x > y'],
  ['Eat, owls', 'Eat owls'],
  [`owl${BLOCK_BREAK}– wren`, 'owl - wren'],
])('%j does not hold %j', (text, quote) => expect(found(text, quote, { guessedSpaces: true })).toEqual([]))

test('words are spaced otherwise only where the spaces were guessed', () => {
  const [text, quote] = ['the set U 1 is open and bounded', 'the set U1 is open and bounded']
  expect([found(text, quote), found(text, quote, { guessedSpaces: true })]).toEqual([[], [text]])
})

test('a verbatim place hides the others', () => {
  expect(found('a – b, a - b', 'a - b')).toEqual(['a - b'])
})
