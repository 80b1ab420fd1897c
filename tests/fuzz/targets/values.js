import assert from 'node:assert/strict'
import { inflateRawSync } from 'node:zlib'
import { pack, unpack } from 'hpurl/pack'
import { unseal } from 'hpurl/seal'
import { vectors } from '../../support/vectors.js'

const { packed, sealed, sealKey } = vectors.values

/** The documented format, read with zlib and Buffer. `undefined` if the text breaks it. */
function unpackedByNode(text) {
  const bytes = Buffer.from(text.slice(1), 'base64url')
  if (!/^[zj]/.test(text) || bytes.toString('base64url') !== text.slice(1)) return undefined
  try {
    const json = text[0] === 'z' ? inflateRawSync(bytes) : bytes
    return JSON.parse(new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(json))
  } catch {
    return undefined
  }
}

export const VALUE_TARGETS = {
  unpacking: {
    samples: packed.map(({ text }) => text),
    run: (text) => unpack(text),
    isSound: (text) => unpackedByNode(text) !== undefined,
    check: (value, text) => assert.deepEqual(value, unpackedByNode(text)),
  },
  packing: {
    samples: packed.map(({ value }) => JSON.stringify(value)),
    run: (text) => pack({ text }),
    isSound: () => true,
    check: (result, text) => assert.deepEqual([unpack(result), unpackedByNode(result)], [{ text }, { text }]),
  },
  unsealing: {
    samples: [sealed[0].text],
    takesNoMutant: true,
    run: (text) => unseal(text, sealKey),
    check: (value, text) => assert.deepEqual([text, value], [sealed[0].text, sealed[0].value]),
  },
}
