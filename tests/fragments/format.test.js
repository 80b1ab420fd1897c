import fc from 'fast-check'
import { describe as describeReading, format, identify } from 'hpurl/fragments'
import { expect, test } from 'vitest'
import { wellFormedText } from '../support/arbitraries.js'
import { codeOf } from '../support/platform.js'

const SHA = 'ab'.repeat(32)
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
