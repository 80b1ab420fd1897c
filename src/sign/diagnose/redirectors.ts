// Links of click counters and mail filters, which hold the link that they lead to.
import { percentDecode } from '../../core/decode.js'
import { fromBase64 } from '../keys/text.js'
import { pairsOf } from '../signable.js'
import { aroundSignature, type Repair } from './damage.js'

const HOLDS_A_LINK = /:\/\/|%3A%2F%2F/i
const LOOKS_SIGNED = /#[^#?]*\?|(\$|%24)(=|%3D)/i
const BASE64URL_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'
const USUAL_NAME = /^(url|u|q|link|target)$/i

/** The parameters of a link's search that hold a link, decoded. A "+" is itself: few redirectors mean a space. */
function heldLinks(base: string): { key: string; value: string }[] {
  const search = base.slice(base.indexOf('?') + 1).replaceAll('+', '%2B')
  return pairsOf(search)
    .filter(({ value }) => HOLDS_A_LINK.test(value))
    .map(({ key, value }) => ({
      key,
      value: value.includes('://') ? value : percentDecode(value),
    }))
}

/** Amazon SES escapes the link into one segment of their path. */
function heldInPath(base: string): string | undefined {
  const segment = base.split(/[/?]/).find((text) => /^https?(:|%3A)%2F%2F/i.test(text))
  return segment && segment !== base ? percentDecode(segment) : undefined
}

/** Proofpoint's second version writes "-" for "%" and "_" for "/". */
function heldByProofpoint2(link: string): string | undefined {
  const held = /\/v2\/url\?u=(https?-3A__[^&]*)/.exec(link)?.[1]
  return held && percentDecode(held.replaceAll('-', '%').replaceAll('_', '/'))
}

/** Its third writes "*" for a character, or "**" and a digit for a run, and lists them in base64url at the end. */
function heldByProofpoint3(link: string): string | undefined {
  const start = link.search(/(?<=\/v3\/__)https?:/)
  const end = link.lastIndexOf('__;')
  if (start < 0 || end < start) return undefined
  const [listed = ''] = /^[\w-]*/.exec(link.slice(end + '__;'.length)) ?? []
  const characters = new TextDecoder().decode(fromBase64(listed))
  let used = 0
  return link
    .slice(start, end)
    .replace(/(?<=^https?:)\/(?!\/)/, '//')
    .replace(/\*(?:\*([\w-]))?/g, (_, digit?: string) => {
      const count = digit ? BASE64URL_DIGITS.indexOf(digit) + 2 : 1
      used += count
      return characters.slice(used - count, used)
    })
}

export const redirector: Repair = {
  kind: 'redirector',
  mend(link) {
    if (aroundSignature(link)) return link
    const base = link.split('#', 1)[0] as string
    const held = heldLinks(base)
    const found =
      held.find(({ value }) => LOOKS_SIGNED.test(value)) ?? held.find(({ key }) => USUAL_NAME.test(key))
    return found?.value ?? heldByProofpoint3(base) ?? heldByProofpoint2(base) ?? heldInPath(base) ?? link
  },
  // A redirector that escapes nothing, or only what comes before the "#", leaves the fragment at the end.
  *guess(link) {
    const hash = link.indexOf('#')
    if (hash < 0) return
    const bare = link.slice(0, hash).search(/[=?_]https?:\/\//i)
    if (bare >= 0) yield link.slice(bare + 1)
    for (const { value } of heldLinks(link.slice(0, hash))) yield value + link.slice(hash)
  },
}
