// Damage from the text that carried a link. It comes in layers.
import { aroundSignature, eachReplaced, type Repair, SIGNATURE_LENGTH } from './damage.js'

/** With the marks of a quoted reply that follow a line break. */
const WHITE_SPACE = /(?:\r?\n|\r)(?:> ?)+|[\s\u00ad\u200b]/g
const ESCAPED_WHITE_SPACE = /%20|%0[AD]|\+/gi
/** How quoted-printable ends a line that goes on. */
const SOFT_BREAK = /=\r?\n/g

export const wrapped: Repair = {
  kind: 'wrapped',
  mend(link) {
    const joined = link.replace(WHITE_SPACE, '')
    const parts = aroundSignature(joined)
    if (!parts) return joined
    // Signing spells a space among the parameters as "+", so "%20" there came later.
    const query = joined.indexOf('?', joined.indexOf('#'))
    const params = parts.before.slice(query).replaceAll('%20', '')
    return joined.slice(0, query) + params + parts.signature.replace(ESCAPED_WHITE_SPACE, '') + parts.after
  },
  *guess(link) {
    if (link.search(SOFT_BREAK) >= 0) yield link.replace(SOFT_BREAK, '')
    yield* eachReplaced(link, ESCAPED_WHITE_SPACE, '')
  },
}

export const quotedPrintable: Repair = {
  kind: 'quoted-printable',
  mend(text) {
    const joined = text.replace(SOFT_BREAK, '')
    // A signature may itself start with "3D", so its length has to agree, or another "=" has to.
    const isEncoded = /\$=3D[\w-]{86}/.test(joined) || /=3D[^=]*\$=3D/.test(joined)
    return isEncoded && !/=(?!3D)/.test(joined) ? joined.replaceAll('=3D', '=') : text
  },
}

/** Go writes "&" so, and PHP "/". */
export const jsonEscaped: Repair = {
  kind: 'json-escaped',
  mend: (link) =>
    link
      .replaceAll('\\u0026', '&')
      .replace(/\\u003d/gi, '=')
      .replaceAll('\\/', '/'),
}

/** Handlebars writes "=" so, Go "+" and Mustache "/". */
const ASCII_BY_NUMBER = /&#(?:x0{0,2}([2-7][\da-f])|0{0,2}([3-9]\d));/gi

export const htmlEscaped: Repair = {
  kind: 'html-escaped',
  mend: (link) =>
    link
      .replace(/&(?:(?:amp|#0*38|#x0*26)(?:;|%3B))+/gi, '&')
      .replace(ASCII_BY_NUMBER, (_, hex?: string, decimal?: string) =>
        String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal)),
      ),
}

const SCHEME = /(?<![a-z\d])[a-z][a-z\d]*(?:[+.-][a-z\d]+){0,5}:\/\//i
const MARKDOWN_LINK = /^[^[]*\[[^\]]*\]\((?=.*:\/\/)/
/** Escaped too, as a browser or an HTML page would hand them on. The longest run in real text is far below 12. */
const CLOSING_MARKS = /(?:[.,;:!?*'"`)\]}>’”»…。）]|%2[279]|%3E|%5D|&gt;|&quot;){1,12}$/i

export const textBefore: Repair = {
  kind: 'punctuation',
  mend(text) {
    const link = text.replace(MARKDOWN_LINK, '')
    const start = Math.max(link.search(SCHEME), 0)
    const isWrappedInScheme =
      /^\W*[a-z]+\s+(> ?)*$/i.test(link.slice(0, start)) && !link.startsWith('http', start)
    return isWrappedInScheme ? link : link.slice(start)
  },
}

export const textAfter: Repair = {
  kind: 'punctuation',
  mend(text) {
    const link = text.replace(CLOSING_MARKS, '')
    const parts = aroundSignature(link)
    if (!parts) return link
    // Escapes may yet be undone by another repair.
    const [signature = ''] = /^[\w%+-]*/.exec(parts.signature) ?? []
    const kept = /^[\w-]{86}/.test(signature) ? signature.slice(0, SIGNATURE_LENGTH) : signature
    // Plain-text mail writes an anchor as its text and then its address, so a second link may follow.
    const isFollowedByLink = parts.signature.includes('://', kept.length)
    return parts.before + kept + (isFollowedByLink ? '' : parts.after)
  },
}
