// Damage from the text or the link that carried a link. It comes in layers.
import { pairsOf } from '../signable.js'
import { aroundSignature, eachReplaced, type Repair, SIGNATURE_LENGTH } from './damage.js'

/** With the marks of a quoted reply that follow a line break. */
const WHITE_SPACE = /(?:\r?\n|\r)(?:> ?)+|[\s\u00ad\u200b]/g
const ESCAPED_WHITE_SPACE = /%20|%0[AD]|\+/gi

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
    if (/=\r?\n/.test(link)) yield link.replace(/=\r?\n/g, '')
    yield* eachReplaced(link, ESCAPED_WHITE_SPACE, '')
  },
}

export const htmlEscaped: Repair = {
  kind: 'html-escaped',
  mend: (link) => link.replace(/&(?:(?:amp|#0*38|#x0*26)(?:;|%3B))+/gi, '&'),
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
    return parts.before + kept + parts.after
  },
}

const HOLDS_A_LINK = /:\/\/|%3A%2F%2F/i
const LOOKS_SIGNED = /#[^#?]*\?|(\$|%24)(=|%3D)/i
const USUAL_NAME = /^(url|u|q|link|target)$/i

/** The parameters of a link's search that hold a link, decoded. A "+" is itself: few redirectors mean a space. */
function heldLinks(base: string): { key: string; value: string }[] {
  const search = base.slice(base.indexOf('?') + 1).replaceAll('+', '%2B')
  return pairsOf(search)
    .filter(({ value }) => HOLDS_A_LINK.test(value))
    .map(({ key, value }) => ({
      key,
      value: value.includes('://') ? value : (pairsOf(`=${value}`)[0]?.value ?? ''),
    }))
}

export const redirector: Repair = {
  kind: 'redirector',
  mend(link) {
    if (aroundSignature(link)) return link
    const held = heldLinks(link.split('#', 1)[0] as string)
    const found =
      held.find(({ value }) => LOOKS_SIGNED.test(value)) ?? held.find(({ key }) => USUAL_NAME.test(key))
    return found?.value ?? link
  },
  // A redirector that escapes nothing, or only what comes before the "#", leaves the fragment at the end.
  *guess(link) {
    const hash = link.indexOf('#')
    if (hash < 0) return
    const unescaped = link.slice(0, hash).search(/[=?_]https?:\/\//i)
    if (unescaped >= 0) yield link.slice(unescaped + 1)
    for (const { value } of heldLinks(link.slice(0, hash))) yield value + link.slice(hash)
  },
}
