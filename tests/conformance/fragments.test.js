import { select } from 'hpurl/documents'
import {
  formatCfi,
  formatJsonPointer,
  parseCfi,
  parseCsv,
  parseJsonPointer,
  parseMedia,
  parseTextRange,
} from 'hpurl/fragments'
import { describe, expect, test } from 'vitest'
import { inBrowsers, serveWithLibrary } from '../support/browser.js'
import { epubOf } from '../support/documents.js'
import { publicData } from './public-data.js'

describe('W3C Media Fragments', () => {
  const { cases } = publicData('w3c-media-fragments')

  test.each(cases)('$id parses: $fragment', ({ fragment, parsed }) => {
    const { time, box, tracks, id } = parseMedia(fragment) ?? {}
    const [t, xywh] = [parsed.t?.at(-1), parsed.xywh?.at(-1)]
    expect(time?.format).toBe(t?.unit.replace(/^smpte$/, 'smpte-30'))
    if (t?.unit === 'npt')
      expect([time.start, time.end]).toEqual([t.startNormalized || 0, t.endNormalized || undefined])
    expect(box).toEqual(xywh && { unit: xywh.unit, x: xywh.x, y: xywh.y, width: xywh.w, height: xywh.h })
    expect([tracks, id]).toEqual([parsed.track?.map(({ name }) => name), parsed.id?.[0].name])
  })

  const DURATION = 9.97
  /** What a case's prose asks for, as [start, end, box, tracks]. */
  function expectedOf({ id, behaviour }) {
    const numbers = behaviour.match(/\d+/g)?.map(Number)
    const span = (start, end = DURATION) => [start, end, undefined, undefined]
    // The prose of these disagrees with their own fragment: it leaves out 15 frames, a zone offset, or the frame's width.
    const corrected = {
      'TC0019-UA': span(3.5, 7),
      'TC0026-UA': span(0),
      'TC0095-UA': [0, DURATION, [200, 100, 1080, 200], undefined],
    }
    if (corrected[id]) return corrected[id]
    if (/entire/.test(behaviour)) return span(0)
    if (/seeks to the end/.test(behaviour)) return span(DURATION)
    if (/Cropped/.test(behaviour)) return [0, DURATION, numbers.slice(0, 4), undefined]
    if (/track/.test(behaviour))
      return [0, DURATION, undefined, [...behaviour.matchAll(/'(.+?)'/g)].map((found) => found[1])]
    if (/beginning to 7/.test(behaviour)) return span(0, 7)
    return /to the end/.test(behaviour) ? span(numbers[0]) : span(3, 7)
  }

  test.each(cases)('$id plays: $fragment', async (item) => {
    const isAudio = item.media.includes('audio')
    const media = {
      duration: DURATION,
      width: isAudio ? 0 : 1280,
      height: isAudio ? 0 : 720,
      frameRate: Number(/(\d+)fps/.exec(item.media)[1]),
      recordedAt: new Date('2010-10-22T07:33:53Z'),
      tracks: ['4', '5', 'n@m3 &='],
      sections: { song1: { start: 3, end: 7 } },
    }
    const [{ time, box, tracks } = {}] = await select(`${item.media}#${item.fragment}`, '', { media })
    expect([
      time?.start ?? 0,
      time?.end ?? DURATION,
      box && [box.x, box.y, box.width, box.height],
      tracks,
    ]).toEqual(expectedOf(item))
  })
})

const textFragments = publicData('wpt-text-fragment-find-range')
test.each(textFragments.cases)('text fragment: $fragment', async ({ fragment, expectMatch }) => {
  expect(await select(`a.html${fragment}`, textFragments.html)).toHaveLength(expectMatch ? 1 : 0)
})

const { url } = await serveWithLibrary({
  'index.html': `<script type="module" src="library.js"></script>${textFragments.html}`,
})
inBrowsers((tab) => {
  test('text fragments in the live page', async () => {
    await tab.page.goto(url)
    const { cases } = textFragments
    const found = await tab.run((all) => all.map(({ fragment }) => hpurl.reveal(fragment) !== null), cases)
    expect(found).toEqual(cases.map(({ expectMatch }) => expectMatch))
  })
})

test.each(publicData('wpt-html-indicated-part').cases)(
  'indicated part: $fragment',
  async ({ html, fragment, expected }) => {
    const [target] = await select(`a.html#${fragment}`, html)
    const [, attribute, value] = /^<\w+ (id|name)="(.*?)"/.exec(target?.markup) ?? []
    expect(target ? (target.kind === 'top' ? 'top' : { [attribute]: value }) : null).toEqual(expected)
  },
)

describe('EPUB CFI', () => {
  const { packageDocument, files, cases, escaping } = publicData('epubcfi-spec')

  test.each(cases)('$cfi', async ({ cfi, expected }) => {
    const [target] = await select(`a.epub#${cfi}`, epubOf(packageDocument, files))
    const reading = parseCfi(cfi)
    if (expected.type === 'element')
      expect(target.markup).toMatch(
        new RegExp(`^<${expected.name}${expected.id ? ` id="${expected.id}"` : ''}`),
      )
    else expect([target.text, target.offset]).toEqual([expected.chunk ?? expected.text, expected.offset])
    expect([reading.path.before, reading.path.after, reading.path.side, formatCfi(reading)]).toEqual([
      expected.before,
      expected.after,
      expected.side,
      cfi,
    ])
  })

  test.each(escaping)('$fragment', ({ fragment, before }) =>
    expect(parseCfi(fragment).path.before).toBe(before),
  )
})

test.each(publicData('rfc5147-text').cases)(
  'RFC 5147: $fragment',
  async ({ fragment, expected, text, expectedText }) => {
    if (expected) expect(parseTextRange(fragment)).toEqual({ kind: 'text-range', ...expected })
    else expect((await select(`a.txt#${fragment}`, Buffer.from(text)))[0]?.text ?? null).toBe(expectedText)
  },
)

const pointers = publicData('rfc6901-json-pointer')
test.each(pointers.cases)('RFC 6901: $fragment', async ({ fragment, expected }) => {
  expect((await select(`a.json${fragment}`, JSON.stringify(pointers.document)))[0].value).toEqual(expected)
  expect(`#${formatJsonPointer(parseJsonPointer(fragment.slice(1)))}`).toBe(fragment)
})

const tables = publicData('rfc7111-csv')
test.each(tables.cases)('RFC 7111: $fragment', async ({ fragment, expected }) => {
  expect(parseCsv(fragment) === undefined).toBe(expected === null)
  expect((await select(`a.csv#${fragment}`, tables.csv)).flatMap(({ rows }) => rows)).toEqual(expected ?? [])
})
