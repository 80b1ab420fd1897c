// PDF.js inflates a stream whole, however large, so the streams are measured before it sees them.
import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js'
import { Unzlib } from 'fflate'
import { HpurlError } from '../../../base/error.js'
import { checkSize, maxBytesOf } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'

const MIB = 1024 * 1024
/** Real files stay well below this ratio, or else are small. */
const LIMIT = { ratio: 16, least: 64 * MIB, most: 512 * MIB }
/** Deflate makes at most 1,032 bytes of one, so a step gives at most 8 MiB. */
const STEP = 8 * 1024
/** How far before a stream its dictionary is sought. */
const DICTIONARY_LENGTH = 2048
const MAX_LAYERS = 8

type Sink = (bytes: Uint8Array) => void

const isZlib = ([method = 0, flags = 0]: Uint8Array): boolean =>
  (method & 0x0f) === 8 && (method * 256 + flags) % 31 === 0

/** Counts what comes of inflating, and of inflating that again if it is compressed too. */
function inflater(count: (size: number) => void, layer = 0): Sink {
  let stream: Unzlib | false | undefined
  return (bytes) => {
    if (stream === undefined && bytes.length > 0) {
      const next = inflater(count, layer + 1)
      stream =
        layer < MAX_LAYERS &&
        isZlib(bytes) &&
        new Unzlib((inflated) => {
          count(inflated.length)
          next(inflated)
        })
    }
    try {
      for (let at = 0; stream && at < bytes.length; at += STEP) stream.push(bytes.subarray(at, at + STEP))
    } catch (error) {
      if (error instanceof HpurlError) throw error
      // What cannot be inflated takes no more memory.
      stream = false
    }
  }
}

function fromAscii85(text: Uint8Array): Uint8Array {
  const digits = isomorphicDecode(text)
    .replace(/~.*/s, 'uuuu')
    .replace(/[^!-uz]/g, '')
    .replaceAll('z', '!!!!!')
  const words = new DataView(new ArrayBuffer(4 * Math.floor(digits.length / 5)))
  for (let word = 0; word < words.byteLength / 4; word++) {
    let value = 0
    for (let digit = 0; digit < 5; digit++) value = value * 85 + digits.charCodeAt(5 * word + digit) - 33
    words.setUint32(4 * word, value)
  }
  return new Uint8Array(words.buffer)
}

/** Where an ASCII word next stands, or the end. */
function find(bytes: Uint8Array, word: string, from: number): number {
  const [first = 0, ...rest] = new TextEncoder().encode(word)
  for (let at = bytes.indexOf(first, from); at >= 0; at = bytes.indexOf(first, at + 1))
    if (rest.every((byte, index) => bytes[at + 1 + index] === byte)) return at
  return bytes.length
}

function* streamsIn(bytes: Uint8Array): Generator<{ dictionary: string; data: Uint8Array }> {
  let passed = 0
  for (let at = find(bytes, 'stream', 0); at < bytes.length; at = find(bytes, 'stream', passed)) {
    const before = isomorphicDecode(bytes.subarray(Math.max(passed, at - DICTIONARY_LENGTH), at))
    passed = at + 'stream'.length
    if (!before.trimEnd().endsWith('>>')) continue
    while ([...' \r\n'].some((space) => bytes[passed] === space.charCodeAt(0))) passed++
    const data = bytes.subarray(passed, find(bytes, 'endstream', passed))
    passed += data.length
    yield { dictionary: before.slice(Math.max(0, before.lastIndexOf(' obj'))), data }
  }
}

/** Pictures are left out, since they are never decoded. */
export function checkInflation(bytes: Uint8Array, options: DocumentOptions): void {
  const usual = Math.min(
    LIMIT.most,
    Math.max(LIMIT.least, MIB * Math.ceil((LIMIT.ratio * bytes.length) / MIB)),
  )
  const limit = Math.max(usual, maxBytesOf(options, 0))
  let total = 0
  const count = (size: number): void => {
    total += size
    checkSize("The PDF's inflated content", total, limit)
  }
  for (const { dictionary, data } of streamsIn(bytes)) {
    if (/\/Subtype\s*\/Image\b/.test(dictionary)) continue
    inflater(count)(/\/(ASCII85Decode|A85)\b/.test(dictionary) ? fromAscii85(data) : data)
  }
}
