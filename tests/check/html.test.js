import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { anchorsTo, enter, faultsIn, faultsOf } from '../support/sites.js'

const missing = (...links) => links.map((link) => `MISSING_FILE ${link}`)
const dead = (...links) => links.map((link) => `MISSING_TARGET ${link}`)

test.each([
  ['srcset', '<img srcset="here.png 1x, gone.png 2x,data:image/png;base64,AA,BB 3x">', ['gone.png']],
  ['a picture', '<picture><source srcset="gone.webp"><img src=here.png></picture>', ['gone.webp']],
  ['poster and track', '<video poster="gone.png"><track src=gone.vtt></video>', ['gone.png', 'gone.vtt']],
  ['scripts and styles', "<SCRIPT SRC=gone.js></SCRIPT><link href='gone.css'>", ['gone.js', 'gone.css']],
  ['frames and objects', '<iframe src=a></iframe><object data=b></object><embed src=c>', ['a', 'b', 'c']],
  ['use', '<svg><use href="a.svg#x"/><use xlink:href="b.svg#x"/></svg>', ['a.svg#x', 'b.svg#x']],
  ['meta refresh', '<meta content="0; URL=\'gone.html\'" http-equiv=Refresh>', ['gone.html']],
  ['pre and code', '<pre><a href=a>x</a></pre><code><a href=b>x</a></code>', ['a', 'b']],
  ['noscript', '<noscript><img src=a></noscript>', ['a']],
  ['a comment', '<!-- <a href=a> --><!--><a href=b>', ['b']],
  ['a script', '<script>"<a href=a>"</script><style>/*<a href=b>*/</style><a href=c>', ['c']],
  ['a textarea or title', '<title><a href=a></title><textarea><a href=b></textarea>', []],
  ['another attribute', '<a data-href=a title="<a href=b>">&lt;a href=c&gt;</a><p href=d>', []],
  ['spaces around a link', '<a href="  here.png\n">x</a><a href=" he\nre.png">x</a>', []],
  ['other schemes', anchorsTo(['mailto:a@b.example', 'javascript:go()', '//b.example/x', 'TEL:1', '']), []],
  ['a placeholder', anchorsTo(['{{ url }}', '<%= url %>']), []],
])('links in %s', async (_, html, expected) => {
  expect(await faultsOf({ 'index.html': html, 'here.png': '' })).toEqual(missing(...expected))
})

test.each([
  ['an id or the name of an anchor', '<p id=a><a name=b>', ['#a', '#b'], ['#A', '#c']],
  ['the name of another element', '<input name=a><meta name=b>', [], ['#a', '#b']],
  [
    'a comment, script or textarea',
    '<!--<p id=a>--><script>"<p id=b>"</script><textarea><p id=c>',
    [],
    ['#a', '#b', '#c'],
  ],
  ['a template', '<template id=a><template></template><p id=b></template><p id=c>', ['#a', '#c'], ['#b']],
  ['data-id, and a second id', '<p data-id=a><p id=b id=c>', ['#b'], ['#a', '#c']],
  ['the top', '', ['#', '#top', '#TOP', '#%74op'], ['#tops']],
  [
    'percent escapes',
    '<p id="café"><p id="a%20b"><p id="c d">',
    ['#caf%C3%A9', '#café', '#a%20b', '#c%20d'],
    ['#cafe'],
  ],
  ['entities', '<p id="caf&eacute;"><p id="a&amp;b">', ['#caf&#233;', '#a&amp;b', '#a%26b'], ['#ab']],
  ['inline SVG', '<svg><title/><g id=a /></svg><p id=b>', ['#a', '#b'], []],
  ['parameters', '<p id=install>', ['#install?os=mac', '#?os=mac'], ['#setup?os=mac']],
  ['a line that is no id', 'one\ntwo', [], ['#L1']],
  [
    'text fragments',
    '<p id=a>The snowy <b>owl</b> hunts</p><script>hidden</script>',
    ['#:~:text=snowy%20owl', '#a:~:text=The,hunts', '#:~:text=SNOWY-,owl'],
    ['#:~:text=hawk', '#a:~:text=hawk', '#b:~:text=owl', '#:~:text=hidden', '#:~:text=owl&text=hawk'],
  ],
])('fragments and %s', async (_, html, good, bad) => {
  const links = [...good, ...bad].map((fragment) => `page.html${fragment}`)
  expect(await faultsOf({ 'index.html': anchorsTo(links), 'page.html': html })).toEqual(
    dead(...links.slice(good.length)),
  )
})

test('what only a script can tell is counted, and is no problem', async () => {
  const links = ['#/users/7', '#!/a', '#?q=owl', '#tab=2', '#8-9', 'page.php#a']
  enter({ 'index.html': `${anchorsTo([...links, '#8-10'])}<p id=8><p id=9>`, 'page.php': '' })
  expect(await check()).toMatchObject({ files: 1, links: 7, unchecked: 6, problems: [{ link: '#8-10' }] })
})

test('paths are read as a browser and a server read them', async () => {
  const good = [
    '../a%20b.html',
    '../a b.html',
    '/guide',
    '/guide/#x',
    './',
    '..',
    '?q=1#x',
    '../gone/../a%20b.html?v=2',
    '..\\a%20b.html',
    '../../index.html',
  ]
  const files = { 'index.html': '', 'a b.html': '', 'empty/a.png': '' }
  const bad = ['/empty/', '/a%20b.html/', '/a+b.html', '/a%20b', '/guide/#y']
  expect(await faultsOf({ ...files, 'guide/index.html': `<p id=x>${anchorsTo([...good, ...bad])}` })).toEqual(
    [...missing(...bad.slice(0, -1)), ...dead('/guide/#y')],
  )
  expect(await faultsIn([], { cleanUrls: true })).not.toContain('MISSING_FILE /a%20b')
})

test('a name in the wrong case, or with its accents apart, is a problem', async () => {
  enter({
    'index.html': anchorsTo(['docs/Guide.html#a', 'DOCS/', 'cafe\u0301.png']),
    'Docs/guide.html': '',
    'Docs/index.html': '',
    'café.png': '',
  })
  expect((await check()).problems.map(({ code, suggestion }) => [code, suggestion])).toEqual([
    ['WRONG_CASE', 'Docs/guide.html#a'],
    ['WRONG_CASE', 'Docs/'],
    ['WRONG_CASE', 'café.png'],
  ])
})

test('a base moves every link of its page, fragments too', async () => {
  const files = {
    'a.html': `<p id=own>${anchorsTo(['b.html', '#there', 'a.html', '#own'])}<base href="sub/"><base href="/">`,
    'b.html': anchorsTo(['a.html']),
    'away.html': `<base href="https://other.example/">${anchorsTo(['gone.html', '/gone.html'])}`,
    'sub/b.html': '',
    'sub/index.html': '<p id=there>',
  }
  expect(await faultsOf(files)).toEqual([...missing('a.html'), ...dead('#own')])
})

test('a fragment is looked for where a meta refresh leads', async () => {
  const to = (url) => `<meta http-equiv="refresh" content="0;url=${url}">`
  const files = {
    'old.html': to('older/'),
    'older/index.html': to('../new.html'),
    'new.html': '<p id=a>',
    'loop.html': to('pool.html'),
    'pool.html': to('loop.html'),
    'away.html': to('https://other.example/'),
  }
  const links = ['old.html#a', 'away.html#a', 'old.html#b', 'loop.html#a']
  expect(await faultsOf({ ...files, 'index.html': anchorsTo(links) })).toEqual([
    ...dead('old.html#b', 'loop.html#a'),
    'MISSING_FILE pool.html',
    'MISSING_FILE loop.html',
  ])
})

test("a site's own absolute links are checked once its address is given", async () => {
  const own = [
    'https://a.example/docs/gone.html',
    'http://A.example/docs/#b',
    '/docs/gone.html',
    '/index.html',
  ]
  const others = [
    'https://a.example/docs',
    '//a.example/docs/#a',
    '/docs/',
    'https://a.example/docs2/x',
    '/blog/',
    '../blog/',
  ]
  const files = { 'index.html': `<p id=a>${anchorsTo([...own, ...others])}` }
  expect(await faultsOf(files, { site: 'https://a.example/docs' })).toEqual([
    ...missing(own[0]),
    ...dead(own[1]),
    ...missing(own[2], own[3]),
  ])
})

test('SVG files hold links and ids', async () => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg"><style/><g id="owl"/><use href="#owl"/><use href="#hawk"/></svg>'
  const links = ['icons.svg#owl', 'icons.svg#svgView(viewBox(0,0,1,1))', 'icons.svg#wren']
  expect(await faultsOf({ 'icons.svg': svg, 'index.html': anchorsTo(links) })).toEqual(
    dead('#hawk', 'icons.svg#wren'),
  )
})

test('a problem has its place, its cause and the nearest target', async () => {
  enter({
    'site/index.html': '<p>\r\n😀 <a href=" guide.html#instal">\r<img src=lgo.png>',
    'site/guide.html': '<h2 id=install>',
    'site/logo.png': '',
  })
  expect((await check(['site'])).problems).toEqual([
    {
      file: 'site/index.html',
      line: 2,
      column: 14,
      link: 'guide.html#instal',
      code: 'MISSING_TARGET',
      message: 'site/guide.html has no #instal',
      suggestion: 'guide.html#install',
    },
    {
      file: 'site/index.html',
      line: 3,
      column: 10,
      link: 'lgo.png',
      code: 'MISSING_FILE',
      message: 'site/lgo.png does not exist',
      suggestion: 'logo.png',
    },
  ])
})

test('a column counts characters, and a link in another script is whole', async () => {
  const page =
    '\ufeffé😀<a title=" href=" href="x">日本<img srcset="à.png 1x, ö.png 2x">\né<a href="#à"><p id=à>'
  enter({ 'a.html': page, 'à.png': '' })
  const columnOf = (link) => page.indexOf(link)
  expect((await check()).problems.map(({ link, column }) => [link, column])).toEqual([
    ['x', columnOf('x')],
    ['ö.png', columnOf('ö')],
  ])
})

test("a page's sound links to itself are counted, unless a comment leaves them out", async () => {
  const own = '<h2 id="owl"><a href="#owl"></a></h2><a href="#wren"></a><p id="wren"><a href="#ren"></a>'
  enter({ 'a.html': own, 'b.html': `<!-- hpurl-ignore-file -->${own}` })
  expect([(await check()).links, await faultsIn()]).toEqual([3, dead('#ren')])
})

test('a part of an id is no id, however many links a page has', async () => {
  const parts = ['barn', 'owl', 'n-o', 'barn-owl%00wren']
  for (const sound of [1, 30]) {
    const ids = Array.from({ length: sound }, (_, index) => `n${index}`)
    const links = [...ids, 'barn-owl', ...parts].map((id) => `b.html#${id}`)
    const page = [...ids, 'barn-owl', 'wren'].map((id) => `<p id="${id}">`).join('')
    expect(await faultsOf({ 'a.html': anchorsTo(links), 'b.html': page })).toEqual(
      dead(...parts.map((id) => `b.html#${id}`)),
    )
  }
})
