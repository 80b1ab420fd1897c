import type { LiveUrl } from '../fragments/conventions/liveurl.js'
import { cursorFor } from './cursor.js'
import { fold, type Span, spanOf } from './fold.js'

/** CRC-32 as in ZIP. The variant that LiveURLs used is unknown. */
function crc32(text: string): number {
  let crc = -1
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1))
  }
  return ~crc
}

/** The first passage whose checksum agrees, or else the first with the right word and length. */
export function findLiveUrl(
  source: string,
  { word, length, checksum }: LiveUrl,
): (Span & { checksumAgrees: boolean }) | undefined {
  const text = fold(source, true)
  const cursor = cursorFor(text, word, true)
  const wanted = Number.parseInt(checksum, 16) | 0
  let first: Span | undefined
  // Candidates overlap, so checking them all could take quadratic time.
  let budget = 1e6 + 4 * source.length
  for (
    let at = cursor.next(0);
    at >= 0 && at + length <= text.units.length && budget > 0;
    at = cursor.next(at + 1)
  ) {
    const span = spanOf(text, at, at + length)
    first ??= span
    budget -= span.end - span.start + 16
    if (crc32(source.slice(span.start, span.end).replace(/\s+/g, ' ')) === wanted)
      return { ...span, checksumAgrees: true }
  }
  return first && { ...first, checksumAgrees: false }
}
