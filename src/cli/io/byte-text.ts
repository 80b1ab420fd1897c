// A stream is cut into lines and cells before it is decoded, as "byte text": one character for each byte. So a file
// that shows its encoding only in its last line is read rightly, and what is passed on keeps its exact bytes.
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { chosenEncoding, decode, evidentEncoding } from '../../documents/source/decode.js'
import { peek } from './files.js'

const BYTES_THAT_SHOW_THE_ENCODING = 4
export const BEYOND_ASCII = /[\x1b\x80-\xff]/

export interface ByteStream {
  /** In an encoding whose line ends, quotes and delimiters are ASCII's. */
  chunks: AsyncIterable<Buffer>
  /** What a piece of byte text says. */
  toText(byteText: string): string
  /** The encoding that `toText` has to guess for a piece of byte text, if it is not UTF-8 and nobody has told it. */
  guessFor(byteText: string): string | undefined
  /** Byte text as the input was saved. */
  toSaved(byteText: string): Buffer
  /** The encoding of `chunks`, if a BOM or the user has told it. */
  encoding: string | undefined
}

async function* asUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true })
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }))
  yield Buffer.from(decoder.decode())
}

export const bytesOf = (byteText: string): Buffer => Buffer.from(byteText, 'latin1')

const readerOf = (encoding: string | undefined) => (byteText: string) =>
  BEYOND_ASCII.test(byteText) ? decode(bytesOf(byteText), { encoding }).text : byteText

const guesserOf = (encoding: string | undefined) => (byteText: string) => {
  const guess = !encoding && decode(bytesOf(byteText)).encoding
  return guess && guess !== 'utf-8' ? guess : undefined
}

export async function openByteStream(input: AsyncIterable<Buffer>, label?: string): Promise<ByteStream> {
  const chosen = chosenEncoding(label)
  const { head, chunks } = await peek(input, BYTES_THAT_SHOW_THE_ENCODING)
  const encoding = evidentEncoding(head) ?? chosen
  if (!encoding?.startsWith('utf-16'))
    return { chunks, encoding, toText: readerOf(encoding), guessFor: guesserOf(encoding), toSaved: bytesOf }
  return {
    chunks: asUtf8(chunks, encoding),
    encoding: 'utf-8',
    toText: readerOf('utf-8'),
    guessFor: guesserOf('utf-8'),
    toSaved(byteText) {
      const littleEndian = Buffer.from(bytesOf(byteText).toString(), 'utf16le')
      return encoding === 'utf-16be' ? littleEndian.swap16() : littleEndian
    },
  }
}
