import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readMarkup } from '../../dist/check/formats/html/markup.js'
import { byParse5, byScanner } from '../support/parse5-findings.js'

const RAW = [
  'script',
  'SCRIPT',
  'style',
  'textarea',
  'title',
  'xmp',
  'iframe',
  'noembed',
  'noframes',
  'template',
]
const PIECES = [
  ...RAW.flatMap((name) => [`<${name}>`, `</${name}>`, `<${name} `, `</${name}`]),
  ...['<a ', '<A ', '<img ', '<p ', '<span class="', '<div>', '</a>', '</p ', '<noscript>', '<b>'],
  ...['<!--', '-->', '--!>', '<!', '<?', '</', '<', '>', '>', '/>', '/', '-', '<![CDATA[', ']]>'],
  ...[
    ' id=',
    ' ID = ',
    ' href=',
    ' src=',
    ' name=',
    ' class=',
    ' title="t"',
    ' />',
    'id',
    '=',
    '"',
    '"',
    "'",
    ' ',
    '\n',
    '\r\n',
    '\f',
  ],
  ...['a', 'é', '😀', '\0', '&amp;', '&amp', '&#233;', '&copy=', '&notit;', '#', '\u00a0'],
]
const counted = fc
  .nat(99)
  .chain((n) =>
    fc.constantFrom(
      `<a href="l${n}" id=i${n}>`,
      `<p id='p${n}'>`,
      `<a class="c" href="m${n}" rel="r">`,
      `<b lang="l" id="b${n}">`,
      `<img alt="" src="s${n}" />`,
      `<link rel='r' crossorigin href="k${n}"\n>`,
      `<details open id="d${n}">`,
      `<meta name="m" content="c${n}">`,
      `<a download href>`,
      `<svg><title/><use href="#u${n}"/></svg>`,
    ),
  )

test('the scanner finds the ids and links that parse5 does', () => {
  const soup = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 4 }, counted), {
    maxLength: 40,
    size: 'max',
  })
  fc.assert(
    fc.property(soup, (pieces) => {
      const html = `<body>${pieces.join('')}`
      expect(byScanner(html)).toEqual(byParse5(html))
    }),
    { numRuns: 3000, seed: 1 },
  )
})

test.each(['<', '<a ', '<a b="', '<!--', '<script><!--', '<p class="', '<a href=a>', '<template>', '</'])(
  'a megabyte of %s is read through',
  (piece) => {
    const count = Math.ceil(1e6 / piece.length)
    expect(readMarkup(Buffer.from(piece.repeat(count)), 'html').links).toHaveLength(
      piece === '<a href=a>' ? count : 0,
    )
  },
)
