import fc from 'fast-check'
import {
  compareCfi,
  describe as describeReading,
  format,
  fromEscapedFragment,
  hideTokens,
  identify,
  toEscapedFragment,
} from 'hpurl/fragments'
import { describe, expect, test } from 'vitest'
import { wellFormedText } from './support/arbitraries.js'
import { codeOf } from './support/platform.js'

const SHA = 'ab'.repeat(32)
const kindsOf = (link, options) => identify(link, options).map(({ kind }) => kind)

describe('identify', () => {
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
    expect(kindsOf('movie.mp4#t=10,20', { type: 'text/html; charset=utf-8' })).toEqual([
      'id',
      'media',
      'pairs',
    ])
    expect(kindsOf('#/a/0')).toEqual(['route', 'json-pointer', 'id'])
    expect(kindsOf('#/a/0', { type: 'application/geo+json' })).toEqual(['json-pointer', 'route', 'id'])
    expect(kindsOf('http://www.w3.org/2004/02/skos/core#broader')).toEqual(['id', 'rdf'])
  })

  test('a digest in the query is no digest', () => expect(identify(`p.whl?k=1&sha256=${SHA}`)).toEqual([]))
})

describe('format', () => {
  const text = wellFormedText.filter(Boolean)
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 })
  const few = (item) => fc.array(item, { maxLength: 2 })
  const shape = (required, optional = {}) =>
    fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true })
  const merge = (...parts) => fc.tuple(...parts).map((values) => Object.assign({}, ...values))
  const one = fc.constantFrom
  const count = fc.integer({ min: 1, max: 1e6 })
  const real = fc.integer({ min: -9000, max: 9000 }).map((n) => n / 100)
  const name = fc.stringMatching(/^[a-zé_][\w.-]{0,8}$/)
  const pairs = few(
    fc.tuple(
      name.map((key) => `k${key}`),
      wellFormedText,
    ),
  )
  const ordered = fc.tuple(count, count).map(([start, length]) => ({ start, end: start + length }))
  const span = merge(shape({ unit: one('char', 'line') }), fc.oneof(ordered, shape({ start: count })))
  const checks = some(
    fc.oneof(
      shape({ type: one('length'), value: count }, { charset: one('UTF-8') }),
      shape({ type: one('md5'), value: one('a0'.repeat(16)) }),
    ),
  )
  const bounds = fc.tuple(fc.oneof(count, one('*')), fc.oneof(count, one('*')))
  const time = fc
    .tuple(one(['npt', 1000], ['smpte-25', 25], ['smpte-30', 30], ['smpte-30-drop', 30000 / 1001]), ordered)
    .map(([[format, rate], { start, end }]) => ({ format, start: start / rate, end: end / rate }))
  const steps = some(shape({ index: count }, { id: text }))
  const point = merge(
    shape({ steps }),
    fc.oneof(
      shape({ offset: count }, { before: text, after: text, side: one('a', 'b') }),
      shape({}, { seconds: count, position: one({ x: 0.5, y: 100 }) }),
    ),
  )
  const range = ordered.map(({ start, end }) => ({
    start: { steps: [], offset: start },
    end: { steps: [], offset: end },
  }))

  test.each(
    Object.entries({
      top: shape({}),
      id: shape({ id: text }),
      text: shape({ directives: some(shape({ start: text }, { prefix: text, end: text, suffix: text })) }),
      search: shape({ terms: text, occurrence: fc.integer().filter(Boolean) }),
      words: shape({ before: few(text), words: some(text), after: few(text) }),
      xpath: shape({ expression: text }),
      liveurl: shape({
        word: fc.stringMatching(/^[A-Zé][\w?]{0,4}$/),
        length: count,
        checksum: fc.integer().map((n) => n.toString(16)),
        webMarker: fc.boolean(),
      }),
      'xml-id': shape({ id: name }),
      xpointer: shape({
        parts: some(shape({ scheme: name, data: fc.oneof(wellFormedText, fc.stringMatching(/^[()^a]*$/)) })),
      }),
      'text-range': merge(span, shape({}, { checks })),
      match: shape(
        { parts: fc.tuple(shape({ pattern: fc.oneof(text, one('a\\', ';\\;')) }), span) },
        { checks },
      ),
      lines: merge(ordered, shape({}, { startColumn: count, endColumn: count })),
      csv: fc.oneof(
        ...Object.entries({
          row: { rows: bounds },
          col: { columns: bounds },
          cell: { rows: bounds, columns: bounds },
        }).map(([unit, axes]) => shape({ unit: one(unit), selections: some(shape(axes)) })),
      ),
      'json-pointer': shape({ path: few(wellFormedText) }),
      media: shape(
        { time: fc.oneof(time, one({ format: 'clock', end: '2010-10-22T07:33:56+00:20' })) },
        {
          box: shape({ unit: one('pixel'), x: count, y: count, width: count, height: count }),
          tracks: some(text),
          id: text,
        },
      ),
      'video-time': shape({ seconds: fc.nat(), style: one('youtube', 'google-video') }),
      pdf: merge(
        fc.oneof(shape({ page: count }), shape({ nameddest: text })),
        shape(
          {},
          {
            zoom: fc.tuple(count, real, real),
            view: fc.tuple(one('FitH'), real),
            search: some(name),
            comment: text,
            ef: shape({ name: text, fragment: one('', 'row=2') }),
          },
        ),
      ),
      'svg-view': fc.oneof(
        shape(
          { viewBox: fc.tuple(real, real, count, count) },
          { preserveAspectRatio: one('xMidYMax slice'), transform: one('scale(2) rotate(-4,1,1)'), time },
        ),
        shape({ id: name, time }),
      ),
      cfi: fc.oneof(
        shape({ path: point }),
        shape({ path: shape({ steps: steps.map((rest) => [{ index: 6, enters: true }, ...rest]) }), range }),
      ),
      'package-hash': shape(
        { digests: some(shape({ algorithm: one('md5', 'sha256'), hex: one(SHA) })) },
        { egg: text, subdirectory: text },
      ),
      slide: shape({ number: count }),
      rdf: shape({ namespace: one('https://a.example/doc#'), term: fc.stringMatching(/^[\w%.-]+$/) }),
      route: shape({ lead: one('/', '!/'), segments: few(text), params: pairs }, { anchor: text }),
      hashbang: shape({ state: fc.stringMatching(/^[\w=&?/%]*$/) }),
      oauth: shape(
        { outcome: one('success'), accessToken: text, tokenType: text },
        { expiresIn: count, scope: some(name), state: text, idToken: text },
      ),
      map: shape(
        {
          zoom: fc.nat(22),
          latitude: real,
          longitude: real,
          style: one('bare', 'openstreetmap'),
          params: pairs,
        },
        { bearing: real },
      ),
      pairs: shape({ entries: some(fc.tuple(wellFormedText, wellFormedText)) }),
    }),
  )('identify(format(%s)) comes back', (kind, fields) => {
    const type = {
      'xml-id': 'xml',
      xpointer: 'xml',
      'json-pointer': 'json',
      pdf: 'pdf',
      'svg-view': 'svg',
      rdf: 'rdf',
    }[kind]
    const property = fc.property(fields, (given) => {
      const reading = { kind, ...given }
      expect(identify(new URL(`https://a.example/doc#${format(reading)}`), { type })).toContainEqual(reading)
      expect(describeReading(reading)).toMatch(/^[A-Z]/)
    })
    fc.assert(property, { numRuns: 150 })
  })

  test('writers escape what their grammar needs', () => {
    expect(format({ kind: 'text', directives: [{ start: 'well-kept' }] })).toBe(':~:text=well%2Dkept')
    expect(format({ kind: 'json-pointer', path: ['in/out'] })).toBe('/in~1out')
  })

  test.each([[{ kind: 'nope' }], [{ kind: 'lines', start: 0, end: 0 }], [{ kind: 'text' }], [null]])(
    '%j is refused',
    async (reading) => {
      expect(await codeOf(() => format(reading))).toBe('INVALID_VALUE')
    },
  )
})

test.each([
  ['/p#!a=1&b=2', '/p?_escaped_fragment_=a=1%26b=2'],
  ['/p?q=1#!x', '/p?q=1&_escaped_fragment_=x'],
  ['/p#!a%20b', '/p?_escaped_fragment_=a%2520b'],
  ['/p#plain', '/p#plain'],
])('%s is crawled as %s', (link, crawled) =>
  expect([toEscapedFragment(link), fromEscapedFragment(crawled)]).toEqual([crawled, link]),
)

test('CFIs sort as they come in the book', () => {
  const paths = [
    '/6/2!/4',
    '/6/2!/4/1:2',
    '/6/2!/4,/1:2,/1:5',
    '/6/2!/4/1:10[x]',
    '/6/2!/4/2@9:1',
    '/6/2!/4/2@1:2',
    '/6/2!/4/2~0',
    '/6/2!/4/10',
    '/6/10',
  ]
  const cfis = paths.map((path) => `epubcfi(${path})`)
  expect(cfis.toReversed().sort(compareCfi)).toEqual(cfis)
})

test('tokens are hidden wherever they stand', () => {
  expect(hideTokens('/cb?id_token=A#/r?access%5Ftoken=B?x=1&token_type=Bearer&token=C')).toBe(
    '/cb?id_token=(hidden)#/r?access%5Ftoken=(hidden)&token_type=Bearer&token=(hidden)',
  )
})
