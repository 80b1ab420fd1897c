import { identify } from 'hpurl/fragments'
import { expect, test } from 'vitest'

const SHA = 'ab'.repeat(32)
const kindsOf = (link, options) => identify(link, options).map(({ kind }) => kind)

test.each([
  ['a.html#50%', { kind: 'id', id: '50%' }],
  ['a.html#intro?tab=2', { kind: 'id', id: 'intro' }],
  ['a.html#', { kind: 'top' }],
  [
    'a.html#s?a=1&:~:text=a-b&text=p-,x%2C,y?,-s',
    { kind: 'text', directives: [{ prefix: 'p', start: 'x,', end: 'y?', suffix: 's' }] },
  ],
  ['#!s3!a%20cat', { kind: 'search', occurrence: 3, terms: 'a cat' }],
  [
    '#:words:some-context-(search-term)',
    { kind: 'words', before: ['some', 'context'], words: ['search', 'term'] },
  ],
  [
    '#115Fragm8+-52f89c4c',
    { kind: 'liveurl', word: 'Fragm', length: 8, checksum: '-52f89c4c', webMarker: true },
  ],
  ['#5Fragm8+-52f89c4c', { kind: 'liveurl', word: 'Fragm', webMarker: false }],
  ['a.xml#x', { kind: 'xml-id', id: 'x' }],
  [
    'a.xml#foo(^)(1)) element(/1/2)',
    {
      kind: 'xpointer',
      parts: [
        { scheme: 'foo', data: ')(1)' },
        { scheme: 'element', data: '/1/2' },
      ],
    },
  ],
  [
    '#line=,1;match=hello\\;;length=3',
    {
      kind: 'match',
      parts: [{ unit: 'line', start: 0, end: 1 }, { pattern: 'hello;' }],
      checks: [{ value: 3 }],
    },
  ],
  ['#char=1,2;sha=x', { kind: 'text-range', start: 1, end: 2 }],
  ['#L20-10', { kind: 'lines', start: 10, end: 20 }],
  ['DATA.CSV#row=4?hl=1', { kind: 'csv', selections: [{ rows: [4, 4] }] }],
  ['a.json#/a%2Fb/~01', { kind: 'json-pointer', path: ['a', 'b', '~1'] }],
  ['#t=smpte-30-drop:0:01:00:02', { kind: 'media', time: { start: 1800 / (30000 / 1001) } }],
  ['#t=3m25s', { kind: 'video-time', seconds: 205 }],
  ['#01h25m30s', { kind: 'video-time', seconds: 5130 }],
  ['https://youtu.be/x?si=a&t=90', { kind: 'video-time', seconds: 90 }],
  ['a.pdf#nameddest=intro&zoom=150', { kind: 'pdf', nameddest: 'intro', zoom: [150] }],
  [
    'a.pdf#PAGE=2#zoom=100,5&view=fitb&ef=a.csv&row=2',
    { page: 2, view: ['FitB'], ef: { name: 'a.csv', fragment: 'row=2' } },
  ],
  ['a.pdf#Chapter3', { kind: 'pdf', nameddest: 'Chapter3' }],
  [
    'a.svg#svgView(viewBox(0,200,1000,1000)%3Btransform(scale(5)))&t=3',
    { viewBox: [0, 200, 1000, 1000], transform: 'scale(5)', time: { start: 3 } },
  ],
  ['#epubcfi(/6/2[a^,b])', { kind: 'cfi', path: { steps: [{ index: 6 }, { index: 2, id: 'a,b' }] } }],
  [
    `p.whl#egg=p&sha256=${SHA}`,
    { kind: 'package-hash', egg: 'p', digests: [{ algorithm: 'sha256', hex: SHA }] },
  ],
  ['#[2]', { kind: 'slide', number: 2 }],
  [
    'http://example.com/core.rdf#%61',
    { kind: 'rdf', namespace: 'http://example.com/core.rdf#', term: '%61' },
  ],
  ['#/a%2Fb/7?x=1#s', { kind: 'route', segments: ['a/b', '7'], params: [['x', '1']], anchor: 's' }],
  [
    '#inbox/FMfcg?compose=new',
    { kind: 'route', lead: '', segments: ['inbox', 'FMfcg'], params: [['compose', 'new']] },
  ],
  ['#/portfolio/1/?desc=true', { kind: 'route', segments: ['portfolio', '1', ''] }],
  ['#!a=1&b=2', { kind: 'hashbang', state: 'a=1&b=2' }],
  ['#state=q&token_type=Bearer&access_token=T', { kind: 'oauth', outcome: 'success', accessToken: 'T' }],
  ['#access_token=T', { kind: 'oauth', outcome: 'incomplete' }],
  [
    '#12.5/51.5/-0.12/30/45',
    { kind: 'map', zoom: 12.5, latitude: 51.5, longitude: -0.12, bearing: 30, pitch: 45 },
  ],
  [
    '#a=b&c=d+e',
    {
      kind: 'pairs',
      entries: [
        ['a', 'b'],
        ['c', 'd e'],
      ],
    },
  ],
])('%s', (link, reading) => expect(identify(link)[0]).toMatchObject(reading))

test.each(
  Object.entries({
    text: [':~:text=a-b', ':~:text=a,b,c', ':~:TEXT=a', ':~:text='],
    search: ['!s0!cat'],
    words: [':words:a-(b'],
    xpointer: ['element(/1', 'element(^a)'],
    'text-range': ['line=5,2', 'line=,', 'Line=1', 'char=1;md5=ab'],
    lines: ['L0', 'L1C0'],
    csv: ['row=1;col=2', 'row=1-'],
    media: ['t=smpte-25:0:00:00:25', 't=smpte-30-drop:0:01:00:00', 't=clock:2010-13-01T00:00:00Z'],
    'video-time': ['t=3s1m', 't='],
    'svg-view': [
      'svgView()',
      'svgView(viewBox(0,0,1,1);viewBox(0,0,1,1))',
      'svgView(viewBox(0,0,-1,1))',
      'svgView(transform(url(x)))',
    ],
    cfi: [
      'epubcfi(/6/03)',
      'epubcfi(/6/4,/3:4,/3:1)',
      'epubcfi(/6,/1:1[;s=b],/3)',
      'epubcfi(/6~1.50)',
      'epubcfi(/6@101:0)',
      'epubcfi(/6!)',
    ],
    map: ['map=12/51.5', 'map=1/91/0'],
  }),
)('no %s is read from a malformed fragment', (kind, fragments) => {
  for (const fragment of fragments) expect(kindsOf(`#${fragment}`)).not.toContain(kind)
})

test('where conventions collide, the media type decides and the others are listed', () => {
  expect(kindsOf('movie.mp4#t=10,20')).toEqual(['media', 'id'])
  expect(kindsOf('movie.mp4#t=10,20', { type: 'text/html; charset=utf-8' })).toEqual(['id', 'media', 'pairs'])
  expect(kindsOf('#/a/0')).toEqual(['route', 'json-pointer', 'id'])
  expect(kindsOf('#/a/0', { type: 'application/geo+json' })).toEqual(['json-pointer', 'route', 'id'])
  expect(kindsOf('http://www.w3.org/2004/02/skos/core#broader')).toEqual(['id', 'rdf'])
})

test('a digest in the query is no digest', () => expect(identify(`p.whl?k=1&sha256=${SHA}`)).toEqual([]))

test('control characters around a link are dropped, as the URL parser drops them', () =>
  expect(identify('\0\x1f a.csv#row=2\x01 ')).toEqual(identify('a.csv#row=2')))
