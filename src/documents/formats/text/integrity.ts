// RFC 5147, section 3.1, "Integrity Checks".
import type { IntegrityCheck } from '../../../fragments/conventions/text-range.js'
import type { Content } from '../../reader.js'
import { encodingNamed } from '../../source/decode.js'
import { digestOf } from '../../source/digest.js'
import { passCharacters } from '../../source/lines.js'

const withoutByteOrder = (encoding?: string): string | undefined => encoding?.replace(/(?<=utf-16)../, '')

/** A check for another charset is skipped. */
function applies({ charset }: IntegrityCheck, encoding = 'utf-8'): boolean {
  if (!charset) return true
  // The Encoding Standard takes "ascii" for Windows-1252, but such text is as much UTF-8.
  const isAscii = /^(us-)?ascii$/i.test(charset) && encoding === 'utf-8'
  return isAscii || withoutByteOrder(encodingNamed(charset)) === withoutByteOrder(encoding)
}

/** What has changed, if a check fails. */
export async function failedCheck(
  content: Content,
  checks: IntegrityCheck[] = [],
): Promise<string | undefined> {
  const actual: Record<string, number | string> = {}
  for (const { type, value } of checks.filter((check) => applies(check, content.encoding()))) {
    actual[type] ??=
      type === 'md5'
        ? await digestOf('md5', content.bytes())
        : passCharacters(content.text(), Infinity).passed
    if (actual[type] !== value)
      return `The text has changed: its ${type} is ${actual[type]}, and the link expects ${value}`
  }
  return undefined
}
