import { get } from 'hpurl'
import { type ScopeName, scopeNames, type Verified, type VerifyOptions, verify } from 'hpurl/sign'
import { holdsKey, isIncomplete } from '../state/secrets.js'
import type { State } from '../state/state.js'
import { codeOf, listed, messageOf, sentence } from '../words.js'
import { FULL_SCOPE, isSigned, seemsSigned, statedScope } from './signature.js'
import { ownKeys, trustedKeysOf } from './trust.js'

export interface Verdict {
  tone: 'good' | 'partial' | 'bad' | 'none'
  title: string
  reason: string
  /** What `verify` throws for it. */
  code?: string | undefined
  expiresAt?: Date | undefined
}

/** A link whose signature omits one of these verifies on another site or page too. */
const PLACE: ScopeName[] = ['protocol', 'hostname', 'port', 'path']

export const LINK_NOT_SIGNABLE =
  'Only a whole address can carry a signature, such as https://example.com/page, with no user name and no :~: in it.'

const UNKNOWN_KEY =
  'The key came with this page’s address, so it says nothing of who signed. Under Sign, paste the public key that you trust.'

const wordsIn = (text: string): string[] => text.split(/\s+/).filter(Boolean)

function allowedPlaces(state: State): VerifyOptions {
  const [origin, path] = [wordsIn(state.origin), wordsIn(state.path)]
  return { ...(origin.length > 0 && { origin }), ...(path.length > 0 && { path }) }
}

function uncoveredBy(scope: number): ScopeName[] {
  return scopeNames(FULL_SCOPE & ~scope).filter((name) => name !== 'sorted')
}

function success({ scope, expiresAt, key }: Verified, state: State): Verdict {
  const uncovered = uncoveredBy(scope)
  const isPartial = uncovered.some((name) => PLACE.includes(name))
  const isChosen = state.publicKey.trim() !== ''
  const isUnknown = !isChosen && !ownKeys.has(key)
  const keyNote = isUnknown ? UNKNOWN_KEY : 'Checked with a key that this page signed with.'
  const reason = [
    uncovered.length
      ? `The signature does not cover the ${listed(uncovered)}, which anyone may have changed.`
      : 'Nothing has changed since it was signed.',
    Object.keys(allowedPlaces(state)).length ? 'It opens where you allow.' : '',
    expiresAt ? `It expires on ${expiresAt.toLocaleString()}.` : 'It never expires.',
    isChosen ? '' : keyNote,
  ]
  return {
    tone: isPartial || isUnknown ? 'partial' : 'good',
    title: isPartial ? 'Verified in part' : `Verified${isUnknown ? ', by an unknown key' : ''}`,
    reason: reason.filter(Boolean).join(' '),
    expiresAt,
  }
}

function failure(error: unknown, { link, publicKey, origin, path }: State): Verdict {
  const code = codeOf(error)
  const bad = (title: string, reason: string): Verdict => ({ tone: 'bad', title, reason, code })
  const keyHint = publicKey.trim() ? '' : 'If it is not from this page, paste its public key under Sign.'
  switch (code) {
    case 'BAD_SIGNATURE':
      return bad(
        'Not verified',
        `The link was changed after it was signed, or another key signed it. ${keyHint}`,
      )
    case 'UNTRUSTED_KEY':
      return bad('Not verified', `The link names a key other than the trusted one. ${keyHint}`)
    case 'MALFORMED':
      return bad('Not verified', 'The signature, key, scope or expiry is cut, repeated or misspelled.')
    case 'UNSUPPORTED_LINK':
      return bad('Not verified', LINK_NOT_SIGNABLE)
    case 'EXPIRED':
      return bad(
        'Expired',
        `It was good until ${new Date(1000 * Number(get(link, '_exp'))).toLocaleString()}.`,
      )
    case 'WRONG_TARGET': {
      const allowed = [wordsIn(origin), wordsIn(path)].map((values) => values.join(' or ')).filter(Boolean)
      return bad(
        'Not allowed here',
        sentence(`The signature is good, but you allow only ${allowed.join(' at ')}`),
      )
    }
    case 'SCOPE_TOO_NARROW':
      return bad(
        'Not allowed here',
        `You limit where it opens, but its signature does not cover the ${listed(uncoveredBy(statedScope(link) ?? 0))}.`,
      )
    case 'INVALID_OPTION':
      return bad(
        'Not checked',
        wordsIn(path).every((value) => value.startsWith('/'))
          ? 'Write an allowed origin as https://app.example, with no path after it.'
          : 'Write an allowed path with / before it, as /join.',
      )
    case 'INVALID_KEY':
      return bad(
        'Not checked',
        holdsKey(publicKey)
          ? 'The trusted key has to be a public key, not a private key.'
          : 'The trusted key is not an Ed25519 public key. Check that all of it was copied.',
      )
    default:
      return bad('Not checked', messageOf(error))
  }
}

export async function verdictOn(state: State): Promise<Verdict> {
  const keys = trustedKeysOf(state)
  if (!isSigned(state.link) && seemsSigned(state.link))
    return { tone: 'bad', title: 'Not verified', reason: 'The link has no signature that can be read.' }
  if (!isSigned(state.link))
    return { tone: 'none', title: 'Not signed', reason: 'The link has no $ parameter.' }
  if (isIncomplete(state.link))
    return { tone: 'none', title: 'Not checked', reason: 'A part of the link is missing. Paste it again.' }
  if (keys.length === 0) {
    const reason = 'Under Sign, paste the public key that you trust. A key in the link proves nothing.'
    return { tone: 'none', title: 'Signed, but not checked', reason }
  }
  try {
    return success(await verify(state.link.trim(), keys, allowedPlaces(state)), state)
  } catch (error) {
    return failure(error, state)
  }
}
