import { select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { xhtml } from '../../support/documents.js'
import { anchorsOf, hasStatuses, linksOf, selects, textsOf } from '../../support/following.js'

const page = `<title>owl</title><h1 id="50%">Birds</h1><a name=x>named</a><p id=x>An <b>owl</b>\n &amp; a <span hidden>big </span>wren</p>
<table><tr><td>one<td>two</table><script>heron</script><div class=slide>s1</div><div class="a slide">s2 <i id=in>deep</i></div>`
selects('a.html', page, [
  ['50%', 'Birds'],
  ['x?tab=2', 'An owl & a wren'],
  [':~:text=an%20owl%20%26%20a%20wren', 'An owl & a wren'],
  [':~:text=one%20two'],
  [':~:text=one,two', 'one\ntwo'],
  ['x:~:text=heron', 'An owl & a wren'],
  [':words:wren-(one)', 'one'],
  ['xpath://td[2]', 'two'],
  ['xpath://P/@id', 'x'],
  ['xpath://table/tr'],
  ['xpath:count(//p)'],
  ['(2)', 's2 deep'],
  ['(9)', 's1'],
  ['missing'],
  [':~:text=a-b'],
  ['L1C1-L1C8', '<title>'],
])
selects('slides.html', `${page}<script src=slidy.js></script>`, [
  ['in', 's2 deep'],
  ['missing', 's1'],
])
selects('a.xhtml', xhtml('<script/><p id="p">a&nbsp;b</p>'), [
  ['p', 'a\u00a0b'],
  [':~:text=a%20b', 'a\u00a0b'],
  ['element(p)', 'a\u00a0b'],
])

test('targets have their markup and their place in the source', async () => {
  expect(await select('#b', '<p>a\n<b id=b>x</b>')).toEqual([
    { kind: 'id', text: 'x', markup: '<b id="b">x</b>', start: 5, end: 18, line: 2 },
  ])
  expect(await select('#:~:text=bc', '<p>a bc d')).toMatchObject([{ start: 5, end: 7 }])
})

hasStatuses('html', page, {
  found: ['', 'TOP', 'x', 'x?tab=2', 'x:~:text=owl', '(2)', 'L1'],
  fallback: ['x:~:text=gone', 'x:~:text=a-b', ':~:text=owl&text=gone', '(99)', 'L1-L999'],
  missing: ['gone', 'all', ':~:text=gone', '!s!gone', 'xpath://dl'],
  malformed: [':~:text=a-b', '!s0!a'],
  unchecked: ['/users/7', '!state', 'inbox/FMfcg', '?q=owl', 'a=b', 'map=1/2/3', 'access_token=T'],
})

selects('marks.html', '<p id=empty>first<p id="empty?">second<p id="?x">third', [
  ['empty?', 'second'],
  ['empty?a=1', 'first'],
  ['?x', 'third'],
])

selects('lang.html', '<div id=x lang=en-GB><b>one</b></div><b>two</b>', [
  ['xpath:id("x")/b', 'one'],
  ['xpath://b[not(lang("en"))]', 'two'],
])

selects(
  'empty.xhtml',
  xhtml('<script data-a="a>b"/><textarea/><a id="a"/>x<p id="p"><![CDATA[1 < 2]]></p>'),
  [
    ['p', '1 < 2'],
    ['a', ''],
  ],
)

test('an id that looks like a line link wins, also far down a stream', async () => {
  const long = new Blob(['<p>filler</p>\n'.repeat(30_000), '<h2 id="L1">Heading</h2>'])
  expect(await textsOf('a.html#L1', long)).toEqual(['Heading'])
  expect(await textsOf('a.html#L2', long)).toEqual(['<p>filler</p>\n'])
  expect(await textsOf('a.html#L2', long, { maxBytes: 1000 })).toEqual(['<p>filler</p>\n'])
})

test('a step to the next row does not gather all rows', async () => {
  const table = `<table>${'<tr><td>a'.repeat(2000)}`
  expect(await textsOf('#xpath://tr[td="a"]/following-sibling::tr[1]', table)).toEqual(['a'])
})

test('a page is read the same wherever the parser pauses', async () => {
  const tail = '<p id="a" title="x&amp;y">caf&eacute; 😀\r\n<!-- c --><b>end</b></p>'
  for (let shift = 0; shift < tail.length; shift += 5) {
    const [target] = await select('a.html#a', `<!--${' '.repeat(2 ** 20 - 7 - shift)}-->${tail}`)
    expect(target).toMatchObject({
      text: 'café 😀 end',
      start: 2 ** 20 - shift,
      end: 2 ** 20 - shift + tail.length,
    })
  }
})

test('anchors are ids and the names of links, each once', async () => {
  const source = `<h1 id="why?">A</h1><input name=no>
<a name=old></a><a name=both></a><!-- <p id=no> --><template><p id=no></template>
<p id=both><p id=both><svg><g id="café"/></svg>`
  expect(await anchorsOf('html', source)).toEqual(['1 why%3F', '2 old', '3 both', '3 caf%C3%A9'])
})

test('links come with the place where they are written', async () => {
  const source = `<base href="/no/"><meta http-equiv=Refresh content="0; URL='new.html'"><link HREF = a.css>\r
<a title='href="no"' href=" b.html?x=1&amp;y#z ">b<p>copied</a><!-- <a href=no> --><script src=c.js>"<a href=no>"</script>
<img srcset="d,1.png 1x,
  e.png, f.png 3x" src='g.png'><video poster=h.jpg></video><object data=i.svg></object><svg><use xlink:href="#j"/></svg>`
  expect(await linksOf('html', source)).toEqual([
    ['new.html', 'new'],
    ['a.css', 'a.c'],
    ['b.html?x=1&y#z', 'b.h'],
    ['c.js', 'c.j'],
    ['d,1.png', 'd,1'],
    ['e.png', 'e.p'],
    ['f.png', 'f.p'],
    ['g.png', 'g.p'],
    ['h.jpg', 'h.j'],
    ['i.svg', 'i.s'],
    ['#j', '#j"'],
  ])
  expect(await linksOf('xhtml', xhtml('<a id="a"/><a href="b.html"/>'))).toEqual([['b.html', 'b.h']])
})
