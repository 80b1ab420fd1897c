import { HpurlError } from '../../base/error.js'
import { trimLink } from '../../base/trim-link.js'
import type { Link } from '../../core/link.js'
import { requireKeys } from '../keys/public-key.js'
import type { TrustedKey, TrustedKeys } from '../keys/types.js'
import { checkLength } from '../signable.js'
import { findSigner, readSigned } from '../signed-link.js'
import { aroundSignature, type Damage, MESSAGES, type Repair, SIGNATURE_LENGTH } from './damage.js'
import { backslashes, eatenUnderscores, emphasisTags } from './markdown.js'
import { redirector } from './redirectors.js'
import { redirected } from './redirects.js'
import { directive, hashEscaped, respelled, wholeEscaped } from './spelling.js'
import { trackerInFragment, trackerInSearch } from './trackers.js'
import { htmlEscaped, jsonEscaped, quotedPrintable, textAfter, textBefore, wrapped } from './wrapping.js'

/**
 * What happened to a link.
 *
 * @example
 * const wordsFor = ({ damage }: Diagnosis) => damage.map(({ message }) => message).join('. ')
 */
export interface Diagnosis {
  /** Empty for a sound link. */
  damage: Damage[]
  /** The link as it was signed, if one of the keys vouches for that. It may still have expired. */
  repaired?: string
}

/** A link that the given one may have been, and the kinds of damage that would have come between. */
interface Candidate {
  link: string
  kinds: Damage['kind'][]
}

const LAYER = [emphasisTags, textBefore, wrapped, htmlEscaped, directive, textAfter, redirector]

/** From the outside in. There are layers for three redirectors, and for the link in the last of them. */
const REPAIRS = [
  quotedPrintable,
  jsonEscaped,
  backslashes,
  wholeEscaped,
  ...LAYER,
  ...LAYER,
  ...LAYER,
  ...LAYER,
  hashEscaped,
  wrapped,
  respelled,
  trackerInFragment,
  textAfter,
  trackerInSearch,
  eatenUnderscores,
  redirected,
]

const MOST_CANDIDATES = 200
/** Fewer are tried of a long link. */
const MOST_CHARACTERS = 2 ** 20

const after = ({ link, kinds }: Candidate, { kind }: Repair, mended: string): Candidate => ({
  link: mended,
  kinds: mended === link || kinds.includes(kind) ? kinds : [...kinds, kind],
})

const mendAll = (start: Candidate, repairs: Repair[]): Candidate =>
  repairs.reduce((candidate, repair) => after(candidate, repair, repair.mend(candidate.link)), start)

/** What else a repair could make of a link: nothing at all, or a guess. */
function* alternatives(link: string, repair: Repair, keys: string[]): Iterable<string> {
  yield link
  yield* repair.guess?.(link, keys) ?? []
}

/** The candidates in which exactly `doubts` repairs take an alternative, and the others mend what shows. */
function* candidates(
  start: Candidate,
  repairs: Repair[],
  doubts: number,
  keys: string[],
): Iterable<Candidate> {
  if (!doubts) return yield mendAll(start, repairs)
  let current = start
  for (const [index, repair] of repairs.entries()) {
    const mended = repair.mend(current.link)
    // A repair that comes again is doubted in its last turn only, unless it has work in this one.
    const isItsTurn = mended !== current.link || !repairs.includes(repair, index + 1)
    for (const link of isItsTurn ? alternatives(current.link, repair, keys) : []) {
      const rest = repairs.slice(index + 1).filter((later) => link !== current.link || later !== repair)
      if (link !== mended) yield* candidates(after(current, repair, link), rest, doubts - 1, keys)
    }
    current = after(current, repair, mended)
  }
}

/** The link as it is, and then the likeliest repairs first. */
function* likeliestFirst(start: Candidate, keys: string[]): Iterable<Candidate> {
  yield start
  for (const doubts of [0, 1, 2]) yield* candidates(start, REPAIRS, doubts, keys)
}

async function hasGoodSignature(link: string, trusted: TrustedKey[]): Promise<boolean> {
  try {
    await findSigner(readSigned(link), trusted)
    return true
  } catch (error) {
    if (error instanceof HpurlError) return false
    throw error
  }
}

async function findSound(start: Candidate, trusted: TrustedKey[]): Promise<Candidate | undefined> {
  let left = Math.max(2, Math.min(MOST_CANDIDATES, MOST_CHARACTERS / start.link.length))
  const tried = new Set<string>()
  for (const candidate of likeliestFirst(
    start,
    trusted.map((key) => key.text),
  )) {
    if (!tried.has(candidate.link) && (await hasGoodSignature(candidate.link, trusted))) return candidate
    tried.add(candidate.link)
    if (--left < 1) break
  }
  return undefined
}

const damageOf = (kind: Damage['kind']): Damage => ({ kind, message: MESSAGES[kind] })

/** What is still wrong with the form of a link once all that shows is mended. */
function beyondRepair({ link, kinds }: Candidate): Damage | undefined {
  try {
    readSigned(link)
    return undefined
  } catch (error) {
    if (!(error instanceof HpurlError)) throw error
    const length = aroundSignature(link)?.signature.length
    if (error.code !== 'UNSUPPORTED_LINK') {
      if (length === undefined) return damageOf(/#./.test(link) ? 'unsigned' : 'no-fragment')
      if (kinds.includes('markdown')) return undefined
      if (length < SIGNATURE_LENGTH) return damageOf('cut')
    }
    return { kind: 'malformed', message: `${MESSAGES.malformed}. ${error.message}` }
  }
}

/**
 * Says what mail, chat or a router did to a signed link. With keys, it offers the link as it was signed.
 * It is no verdict: hand `repaired` to `verify`.
 *
 * @example
 * const { privateKey, publicKey } = await generateKeyPair()
 * const link = await sign('https://example.com/invite#?team=7', privateKey)
 * const { damage, repaired } = await diagnose(`(${link.replace('&', '&amp;')})`, publicKey)
 * damage.map(({ kind }) => kind) // ['punctuation', 'html-escaped']
 */
export async function diagnose(link: Link, publicKeys?: TrustedKeys): Promise<Diagnosis> {
  const trusted = publicKeys === undefined ? undefined : await requireKeys(publicKeys)
  const text = (link as URL | undefined)?.href ?? link
  if (typeof text !== 'string') throw new HpurlError('UNSUPPORTED_LINK', 'Expected a link, as text or a URL')
  // Only what the URL parser drops too: a no-break space makes `verify` refuse the link.
  const start: Candidate = { link: trimLink(checkLength(text)), kinds: [] }

  const sound = trusted && (await findSound(start, trusted))
  if (sound)
    return sound.kinds.length ? { damage: sound.kinds.map(damageOf), repaired: sound.link } : { damage: [] }

  const mended = mendAll(start, REPAIRS)
  const remaining = beyondRepair(mended) ?? (trusted && damageOf('altered'))
  // The signer may have written what looks like a tracker's, and with keys only a good signature would tell.
  const kinds = mended.kinds.filter((kind) => !trusted || kind !== 'tracker')
  return { damage: [...kinds.map(damageOf), ...(remaining ? [remaining] : [])] }
}
