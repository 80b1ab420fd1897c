import fc from 'fast-check'

const TRICKY = [
  ...'#?&&==%%+ \t\n\r\0/:~,._*-ab1é東',
  ...[
    '😀',
    '\ud83d',
    '\ude00',
    '\ufeff',
    '%20',
    '%26',
    '%3d',
    '%61',
    '%C3',
    '%A9',
    '%F0%9F',
    '%FF',
    '%ED%A0%80',
    ':~:',
  ],
  ...['__proto__', 'constructor', 'x'.repeat(27)],
]

/** Text that is dense in everything a URL parser treats specially. */
export const trickyText = fc
  .array(fc.constantFrom(...TRICKY), { maxLength: 24, size: 'max' })
  .map((parts) => parts.join(''))
export const anyText = fc.oneof(trickyText, fc.string({ unit: 'binary' }))
export const wellFormedText = anyText.map((text) => text.toWellFormed())
export const anyLink = fc
  .tuple(fc.constantFrom('#?', '/p#?', 'https://a.example/p?x=1#s?', ' #', ''), anyText)
  .map((parts) => parts.join(''))

/** JSON has no -0. */
export const anyJson = fc
  .jsonValue({ stringUnit: 'binary' })
  .map((value) => JSON.parse(JSON.stringify(value)))
