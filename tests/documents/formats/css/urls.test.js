import fc from 'fast-check'
import parseValue from 'postcss-value-parser'
import { expect, test } from 'vitest'
import { scanCss, unescapeCss } from '../../../../dist/documents/formats/css/urls.js'

function writtenIn(css) {
  const found = []
  scanCss(css, (start, end) => found.push(css.slice(start, end)))
  return found
}

test.each([
  ['a { background: URL( a.png ), url("b c.png"), url(\'d).png\') }', ['a.png', 'b c.png', 'd).png']],
  ['@import "a.css" screen; @import url(b.css);', ['a.css', 'b.css']],
  [
    'a { b: image-set("a.png" 1x, "b.png" type("image/png") 2x, url(c.png) 3x) }',
    ['a.png', 'b.png', 'c.png'],
  ],
  ['a { b: url(a\\ b\\29 .png) url("c\\"d") }', ['a b).png', 'c"d']],
  ['/* url(no) */ a::after { content: "url(no)"; b: my-url(no) url() url("") url(a b) }', []],
  ['@namespace svg url(http://no); @supports (mask: url(no)) { a { mask: url(a.svg) } }', ['a.svg']],
])('the addresses in %s', (css, hrefs) => expect(writtenIn(css).map(unescapeCss)).toEqual(hrefs))

test('the addresses in a value are those that postcss-value-parser finds', () => {
  const piece = fc.constantFrom(
    ...['url(a)', 'url( b )', 'url("c)")', "url('d\\'')", 'url(e\\))', '"url(x)"', "'\"'", '/* url(x) " */'],
    ...['calc(1px)', 'cross-fade(url(f), red)', 'curl(x)', ',', '/', 'red'],
  )
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const [value, expected] = [pieces.join(' '), []]
      parseValue(value).walk((node) => {
        if (node.type === 'function' && node.value === 'url') expected.push(node.nodes[0].value)
      })
      expect(writtenIn(value)).toEqual(expected)
    }),
    { numRuns: 500, seed: 1 },
  )
})

// Read in quadratic time, each would take minutes.
test.each([
  'url(',
  'url("',
  'url( ',
  'url(\\',
  'url(\\aaaaaa',
  '/*',
  '"',
  '"\\',
  ' ',
  '@import ',
  '@supports',
  'image-set(1',
])('300 KB of %j is read through', (piece) =>
  expect(writtenIn(`url(a) url(${piece.repeat(300_000 / piece.length)}`)[0]).toBe('a'),
)
