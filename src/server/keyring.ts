// The keys that an issuer trusts: its own, and those that are given or that a function gives.
import { withinDeadline } from '../base/deadline.js'
import { HpurlError, reasonOf } from '../base/error.js'
import { signingKey } from '../sign/keys/private-key.js'
import { requireKeys, trustedKeys } from '../sign/keys/public-key.js'
import { invalidKey } from '../sign/keys/text.js'
import type { PrivateKey, TrustedKey, TrustedKeys } from '../sign/keys/types.js'
import { findSigner, type SignedLink } from '../sign/signed-link.js'

export type LoadKeys = () => TrustedKeys | PromiseLike<TrustedKeys>

/** Gives the trusted key that signed a link, or throws. A bad key is reported before a bad link is. */
export type Keyring = (read: () => SignedLink) => Promise<{ link: SignedLink; key: string }>

/** Anyone can send a link that no key verifies, so such links cause one call in this time at most. */
const QUIET_MS = 5_000
/** After this, keys are asked for again, so that one that was withdrawn stops being trusted. */
const FRESH_MS = 600_000
const TIMEOUT_SECONDS = 5

const isUnknownSigner = (error: unknown): boolean =>
  error instanceof HpurlError && (error.code === 'BAD_SIGNATURE' || error.code === 'UNTRUSTED_KEY')

/** A clock that was set back counts as a long time. */
const isWithin = (milliseconds: number, since: number): boolean =>
  Date.now() >= since && Date.now() - since < milliseconds

const ownKeyText = async (privateKey: PrivateKey | undefined): Promise<string | never[]> =>
  (privateKey && (await signingKey(privateKey)).publicKey) || []

/** A bad key in the list, or the issuer's own among the revoked, would refuse every link that it issues. */
export async function checkOwnKeyIsTrusted(privateKey: PrivateKey, publicKeys: TrustedKeys): Promise<void> {
  const own = await ownKeyText(privateKey)
  const keys = await trustedKeys([own, publicKeys])
  if (typeof own === 'string' && !keys.some(({ text }) => text === own))
    invalidKey("publicKeys revokes the issuer's own privateKey")
}

function givenKeyring(privateKey: PrivateKey | undefined, publicKeys: TrustedKeys | undefined): Keyring {
  let unchanging: TrustedKey[] | undefined
  return async (read) => {
    // One list, so that a key which one part revokes is dropped from all.
    const keys = unchanging ?? (await requireKeys([await ownKeyText(privateKey), publicKeys ?? []]))
    // A caller may change a list or a JWK set in place, so those are read for each link.
    if (typeof publicKeys !== 'object') unchanging = keys
    const link = read()
    return { link, key: await findSigner(link, keys) }
  }
}

async function keysFrom(load: LoadKeys): Promise<TrustedKey[]> {
  try {
    const late = (): Error => new Error(`it did not answer in ${TIMEOUT_SECONDS} seconds`)
    const given = await withinDeadline(load(), TIMEOUT_SECONDS, late)
    if (given instanceof Response) throw new Error('it gave a Response, and not its text()')
    return await requireKeys(given)
  } catch (cause) {
    // Not BAD_SIGNATURE: the link may be good.
    throw new HpurlError('UNAVAILABLE', `The publicKeys function failed: ${reasonOf(cause)}`, { cause })
  }
}

function loadingKeyring(privateKey: PrivateKey | undefined, load: LoadKeys): Keyring {
  let own: TrustedKey[] | undefined
  let known = { keys: [] as TrustedKey[], at: -Infinity }
  let latest: Promise<TrustedKey[]> | undefined
  let isLoading = false
  let quietSince = -Infinity

  async function loadNow(): Promise<TrustedKey[]> {
    const isFirst = !latest
    isLoading = true
    try {
      known = { keys: await keysFrom(load), at: Date.now() }
      return known.keys
    } finally {
      isLoading = false
      // The first keys are no answer to a link that failed, so the first such link may ask at once.
      if (!isFirst || !known.keys.length) quietSince = Date.now()
    }
  }

  function newest(): Promise<TrustedKey[]> {
    if (!latest || !(isLoading || isWithin(QUIET_MS, quietSince))) latest = loadNow()
    return latest
  }

  return async (read) => {
    own ??= await trustedKeys(await ownKeyText(privateKey))
    const link = read()
    const tried = isWithin(FRESH_MS, known.at) ? [...own, ...known.keys] : own
    try {
      return { link, key: await findSigner(link, tried) }
    } catch (error) {
      if (!isUnknownSigner(error)) throw error
      const untried = (await newest()).filter(({ text }) => !tried.some((key) => key.text === text))
      if (!untried.some(({ text }) => !link.namedKey || text === link.namedKey)) throw error
      return { link, key: await findSigner(link, untried) }
    }
  }
}

export const keyringOf = (
  privateKey: PrivateKey | undefined,
  publicKeys: TrustedKeys | LoadKeys | undefined,
): Keyring =>
  typeof publicKeys === 'function'
    ? loadingKeyring(privateKey, publicKeys)
    : givenKeyring(privateKey, publicKeys)
