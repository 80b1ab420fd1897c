// Markdown reads `&_exp=…&$=ab_-cd` as emphasis, and shows it without the two underscores.
import { aroundSignature, type Repair, SIGNATURE_LENGTH } from './damage.js'

/** Two for emphasis, or four for two of them. */
const MOST_EATEN = 4

/** The last pair but for the reserved ones, as signing writes it. */
const BARE_EXPIRY = /(?<=[?&])exp=(?=\d{9,12}(&[!@$%]|&?$))/

/** Where the HTML itself was copied, the underscores can be read off it. */
const EMPHASIS_TAG = /<\/?em>/g

const insert = (text: string, at: number): string => `${text.slice(0, at)}_${text.slice(at)}`

/** CommonMark 6.2: an underscore marks emphasis only beside punctuation, which in base64url is "-" or "_". */
const isBesidePunctuation = (text: string, at: number): boolean =>
  at === 0 || /[-_]/.test(text.slice(at - 1, at + 1))

function* withUnderscores(text: string, missing: number, from = 0): Iterable<string> {
  if (!missing) return yield text
  for (let at = from; at < text.length; at++) {
    if (isBesidePunctuation(text, at)) yield* withUnderscores(insert(text, at), missing - 1, at + 1)
  }
}

function* signaturesFor(signature: string): Iterable<string> {
  const missing = SIGNATURE_LENGTH - signature.length
  if (missing < 0 || missing > MOST_EATEN) return
  yield* withUnderscores(signature, missing)
  // Chat clients have looser rules. For one underscore, every place can be tried.
  for (let at = 0; missing === 1 && at < signature.length; at++) yield insert(signature, at)
}

/** A damaged `@` is the trusted key that has the same letters. */
function withWholeKey(link: string, trustedKeys: string[]): string {
  const lettersOf = (key: string): string => key.replaceAll('_', '')
  return link.replace(
    /(?<=[?&]@=)[\w-]+/,
    (named) => trustedKeys.find((key) => lettersOf(key) === lettersOf(named)) ?? named,
  )
}

/** Editors that save Markdown put a backslash before its marks. */
export const backslashes: Repair = { kind: 'markdown', mend: (link) => link.replace(/\\([_#&$!*-])/g, '$1') }

export const emphasisTags: Repair = { kind: 'markdown', mend: (link) => link.replace(EMPHASIS_TAG, '_') }

export const eatenUnderscores: Repair = {
  kind: 'markdown',
  mend(link) {
    // `exp` may be the link's own parameter, so it counts only beside a second sign.
    const isShort = /[?&](\$=[\w-]{82,85}|@=[\w-]{40,42})(&|$)/.test(link)
    return isShort ? link.replace(BARE_EXPIRY, '_exp=') : link
  },
  *guess(link, trustedKeys) {
    const whole = withWholeKey(link, trustedKeys)
    for (const candidate of new Set([whole.replace(BARE_EXPIRY, '_exp='), whole])) {
      const parts = aroundSignature(candidate)
      if (!parts) return
      for (const signature of signaturesFor(parts.signature)) yield parts.before + signature + parts.after
    }
  },
}
