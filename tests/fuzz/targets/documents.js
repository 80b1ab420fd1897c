import assert from 'node:assert/strict'
import { follow, openDocument } from 'hpurl/documents'
import { describe, format, hideTokens, identify, parsePairs } from 'hpurl/fragments'
import { parse as parseYaml } from 'yaml'
import { bookOf } from '../../support/documents.js'
import { BODY, DOCUMENTS, OTHER_FRAGMENTS } from '../documents.js'

const bytesOf = (text) => Buffer.from(text, 'latin1')

const DATA_PARSERS = { json: JSON.parse, ipynb: JSON.parse, yaml: (text) => parseYaml(text, { merge: true }) }

/** RFC 6901, on parsed data. */
const valueAt = (data, pointer) =>
  decodeURIComponent(pointer)
    .split('/')
    .slice(1)
    .reduce((value, step) => value[step.replaceAll('~1', '/').replaceAll('~0', '~')], data)

/** A document that has answered other fragments answers as a fresh one does. */
function fragmentTarget(type, content, samples) {
  let opened
  return {
    samples,
    async run(fragment) {
      const outcome = await follow(`a.${type}#${fragment}`, bytesOf(content))
      assert.ok(outcome.targets.length > 0 || outcome.reason, 'No target, and no reason')
      return outcome.targets.length ? outcome : undefined
    },
    async check(outcome, fragment) {
      opened ??= await openDocument(bytesOf(content), { type })
      const { status, targets } = await opened.follow(`#${fragment}`)
      assert.deepEqual([status, targets], [outcome.status, outcome.targets])
      assert.ok(!['missing', 'malformed'].includes(outcome.status))
      for (const { kind, text, start, end, value } of outcome.targets) {
        if (type === 'txt') assert.equal(text, content.slice(start, end))
        if (kind === 'json-pointer' && /^[\w/~]*$/.test(fragment)) {
          assert.deepEqual(value, valueAt(DATA_PARSERS[type](content), fragment))
        }
      }
    },
  }
}

/** Every anchor that a document lists is found in it, and so is a citation. */
const documentTarget = (type, content, fragments, fileOf = bytesOf) => ({
  samples: [content],
  async run(text) {
    const document = await openDocument(fileOf(text), { type })
    try {
      await document.follow(`#${fragments[text.length % fragments.length]}`)
      await document.links()
      return { anchors: await document.anchors(), citation: await document.cite('owl', { occurrence: 1 }) }
    } finally {
      await document.close()
    }
  },
  async check({ anchors, citation }, text) {
    const outcomeOf = (fragment) => follow(`a.${type}#${fragment}`, fileOf(text))
    const { status, targets } = await outcomeOf(citation)
    assert.equal(status, 'found', `The citation ${citation}`)
    assert.match(targets[0].text.replace(/[^a-z]/gi, ''), /owl/i)
    // A damaged PDF may name a destination that has no page.
    for (const { fragment } of type === 'pdf' && text !== content ? [] : anchors) {
      assert.equal((await outcomeOf(fragment)).status, 'found', `The anchor ${fragment}`)
    }
  },
})

/** What is written from a reading has that reading. */
const readings = {
  samples: [
    ...Object.entries(DOCUMENTS).flatMap(([type, [, ...all]]) => all.map((one) => `a.${type}#${one}`)),
    ...OTHER_FRAGMENTS,
  ],
  run(link) {
    hideTokens(link)
    const found = identify(link)
    return found.length ? found : undefined
  },
  check(found, link) {
    for (const reading of found) {
      assert.equal(typeof describe(reading), 'string')
      const written = format(reading)
      const again = identify(link.replace(/#.*/s, () => `#${written}`))
      // Once respelled, bare pairs may follow a convention, which `identify` then prefers.
      if (reading.kind === 'pairs') again.push(parsePairs(written))
      assert.ok(again.map(format).includes(written), `${written} does not read back`)
    }
  },
}

const WITHOUT_TEXT = ['rdf', 'mp4']

export const DOCUMENT_TARGETS = Object.fromEntries([
  ['readings', readings],
  ['epub chapters', documentTarget('epub', BODY, DOCUMENTS.epub.slice(1), (body) => bookOf([body, BODY]))],
  ...Object.entries(DOCUMENTS).flatMap(([type, [content, ...fragments]]) => [
    [`${type} fragments`, fragmentTarget(type, content, fragments)],
    ...(WITHOUT_TEXT.includes(type) ? [] : [[`${type} documents`, documentTarget(type, content, fragments)]]),
  ]),
])
