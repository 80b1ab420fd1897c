import { HpurlError } from '../base/error.js'
import { joinBytes } from '../base/join-bytes.js'
import { type Family, familyOfType } from '../fragments/media-type.js'
import { decode, evidentEncoding } from './encoding.js'
import { checkSize, maxBytesOf } from './limits.js'
import type { Document, DocumentOptions, Source } from './types.js'

const FIRST_HEAD = 256 * 1024

const SIGNATURES: [Family, RegExp][] = [
  ['pdf', /^%PDF-/],
  ['epub', /^PK\x03\x04.{26}mimetype/s],
  ['archive', /^PK\x03\x04/],
  ['svg', /^(<[?!][^<]*)*<svg[\s>]/],
  ['xhtml', /^<\?xml[^<]*(<![^<]*)*<html[\s>]/],
  [
    'html',
    /^(<!--[^<]*)*<(!doctype html|html|head|body|meta|title|div|p|h[1-6]|ul|ol|table|main|section|article)[\s>]/i,
  ],
  ['xml', /^<[?!\p{L}_]/u],
  ['json', /^(\{\s*["}]|\[\s*([[{"\]]|-?\d[\d.e+-]*\s*[,\]]\s*($|[\d"[{-])|true|false|null))/],
]

function sniff(content: string | Uint8Array): Family | undefined {
  const head =
    typeof content === 'string'
      ? content.slice(0, 1024)
      : new TextDecoder(evidentEncoding(content)).decode(content.subarray(0, 2048))
  // The zip header's binary fields must keep one character a byte.
  const text =
    head.startsWith('PK') && typeof content !== 'string'
      ? String.fromCharCode(...content.subarray(0, 64))
      : head.trimStart()
  return SIGNATURES.find(([, signature]) => signature.test(text))?.[0]
}

export function declaredFamily({ type }: DocumentOptions): Family | undefined {
  const family = type ? familyOfType(type) : undefined
  if (type && !family)
    throw new HpurlError('UNSUPPORTED_TYPE', `"${type}" is not a type that can be read; try text/plain`)
  return family
}

interface Plan {
  options: DocumentOptions
  /** From the type or the extension. */
  known: Family | undefined
  /** What the fragment suggests, for content that does not show its type. */
  likely?: Family | undefined
  /** Whether the head of a stream may be enough. */
  tryHeads?: boolean
}

function documentOf(
  content: string | Uint8Array,
  partial: boolean,
  { options, known, likely }: Plan,
): Document {
  const family = known ?? sniff(content) ?? likely ?? 'text'
  let decoded: { text: string; encoding?: string } | undefined
  const read = (): NonNullable<typeof decoded> =>
    (decoded ??=
      typeof content === 'string'
        ? { text: content.replace(/^\ufeff/, '') }
        : decode(content, { type: options.type, isMarkup: /ml$|svg|rdf/.test(family), partial }))
  if (!partial) checkSize('The document', content.length, maxBytesOf(options, family))
  return {
    family,
    options,
    partial,
    bytes: () => (typeof content === 'string' ? new TextEncoder().encode(content) : content),
    text: () => read().text,
    encoding: () => read().encoding,
  }
}

async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  if (Symbol.asyncIterator in Object(source)) {
    for await (const chunk of source as AsyncIterable<Uint8Array | string>)
      yield typeof chunk === 'string' ? new TextEncoder().encode(chunk) : chunk
  } else if (typeof (source as Blob)?.size === 'number') {
    const blob = source as Blob
    for (let at = 0; at < blob.size; at += FIRST_HEAD)
      yield new Uint8Array(await blob.slice(at, at + FIRST_HEAD).arrayBuffer())
  } else throw new HpurlError('INVALID_VALUE', 'A document is text, bytes, a Blob or a stream of bytes')
}

/** The whole document, after ever longer heads of it if the plan asks for them. */
export async function* open(source: Source, plan: Plan): AsyncGenerator<Document> {
  if (typeof source === 'string' || source instanceof Uint8Array || source instanceof ArrayBuffer) {
    yield documentOf(source instanceof ArrayBuffer ? new Uint8Array(source) : source, false, plan)
    return
  }
  const maxBytes = maxBytesOf(plan.options, plan.known)
  if (!plan.tryHeads) checkSize('The document', (source as Blob)?.size ?? 0, maxBytes)
  let chunks: Uint8Array[] = []
  let size = 0
  let nextHead = plan.tryHeads ? FIRST_HEAD : Infinity
  for await (const chunk of chunksOf(source)) {
    chunks.push(chunk)
    size += chunk.length
    if (size >= nextHead) {
      chunks = [joinBytes(chunks)]
      nextHead = size * 2
      yield documentOf(chunks[0] as Uint8Array, true, plan)
    }
    checkSize('The document', size, maxBytes)
  }
  yield documentOf(joinBytes(chunks.splice(0)), false, plan)
}
