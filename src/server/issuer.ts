import { HpurlError } from '../base/error.js'
import { invalidOption } from '../base/options.js'
import { checkExpiry, toSeconds } from '../base/time.js'
import type { Link } from '../core/link.js'
import { entries } from '../core/read.js'
import { update } from '../core/update.js'
import type { Patch, View } from '../schema/view.js'
import { signingKey } from '../sign/keys/private-key.js'
import { requireKeys, trustedKeys } from '../sign/keys/public-key.js'
import { invalidKey } from '../sign/keys/text.js'
import type { PrivateKey, TrustedKey, TrustedKeys } from '../sign/keys/types.js'
import { checkLifetime, checkScope, policyOf } from '../sign/policy.js'
import { isReserved } from '../sign/reserved.js'
import { sign } from '../sign/sign.js'
import { findSigner, readSigned } from '../sign/signed-link.js'
import { type Verified, verifiedOf } from '../sign/verified.js'
import { isFirstUse } from './ledger.js'
import { checkPurpose, PURPOSE_KEYS, type Purpose, purposeKeysOf } from './purpose.js'
import { type IssuerOptions, type Settings, settingsOf } from './settings.js'

/**
 * What a good link holds.
 *
 * @example
 * const userOf = (link: CheckedLink<{ user: number }>) => link.values.user
 */
export interface CheckedLink<Values> {
  values: Values
  /** The same for every spelling of one link. */
  id: string
  expiresAt: Date
}

/**
 * Issues, checks and redeems the links of one purpose.
 *
 * @example
 * const logIn = async (logins: Issuer<{ user: number }>, link: string) => (await logins.redeem(link)).values.user
 */
export interface Issuer<Values> {
  /** A new link, also for the same values. */
  issue(values: Patch<Values>): Promise<string>
  /** Throws unless the link is good. It neither asks the ledger nor uses the link up. */
  check(link: Link): Promise<CheckedLink<Values>>
  /** As `check`, once for each link. */
  redeem(link: Link): Promise<CheckedLink<Values>>
}

/** Sets apart two links that have the same values and expiry. */
const NONCE = '_nonce'

/** Seconds by which the issuing server's clock may be ahead, so that its links seem to last too long. */
const LIFETIME_SLACK = 60

/** Hexadecimal, which no Markdown renderer reads as emphasis. */
const newNonce = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  )

function withValues<Values>(purpose: Purpose, params: View<Values>, values: Patch<Values>): string {
  if (typeof values !== 'object' || !values)
    throw new HpurlError('INVALID_VALUE', 'issue takes an object of values')
  const link = params.write(purpose.url.href, values)
  const [taken] =
    entries(link).find(([key]) => isReserved(key) || key === NONCE || key === PURPOSE_KEYS) ?? []
  if (taken) throw new HpurlError('INVALID_VALUE', `The key "${taken}" is reserved`)
  return update(link, { [PURPOSE_KEYS]: purposeKeysOf(purpose), [NONCE]: newNonce() })
}

function checkedOf<Values>(verified: Verified, params: View<Values>): CheckedLink<Values> {
  const { values, issues } = params.check(verified)
  const [issue] = issues
  if (issue)
    throw new HpurlError('INVALID_VALUE', `The link's "${issue.key}" does not fit params: ${issue.reason}`)
  return { values, id: verified.id, expiresAt: verified.expiresAt as Date }
}

function checkUnexpired({ expiresAt, params, entries }: Verified, tolerance: number): void {
  checkExpiry(toSeconds(expiresAt), toSeconds() - tolerance, { params, entries })
}

async function keysOf(
  privateKey: PrivateKey | undefined,
  publicKeys: TrustedKeys | undefined,
): Promise<TrustedKey[]> {
  const own = privateKey && (await signingKey(privateKey)).publicKey
  return requireKeys([own || [], publicKeys ?? []])
}

/** The steps of `verify`, with the whole purpose in place of an origin and a path. */
async function verifyFor(
  link: Link,
  trusted: TrustedKey[],
  { purpose, lifetime, tolerance }: Settings,
): Promise<Verified> {
  const policy = policyOf({
    require: purpose.required,
    maxLifetime: lifetime + LIFETIME_SLACK,
    clockTolerance: tolerance,
  })
  const signed = readSigned(link)
  const key = await findSigner(signed, trusted)
  checkScope(signed, policy)
  checkPurpose(signed, purpose)
  checkLifetime(signed, policy)
  const verified = verifiedOf(signed, key, tolerance)
  checkUnexpired(verified, tolerance)
  return verified
}

/**
 * Typed links for one purpose, which expire and, with a ledger, work once.
 *
 * @example
 * const { privateKey } = await generateKeyPair()
 * const params = defineParams({ user: integer() })
 * const logins = createIssuer({ url: 'https://app.example/login', params, privateKey, ledger: memoryLedger() })
 * const { values } = await logins.redeem(await logins.issue({ user: 7 }))
 * values // { user: 7 }
 */
export function createIssuer<Values>(options: IssuerOptions<Values>): Issuer<Values> {
  const settings = settingsOf(options)
  const { purpose, scope, lifetime, tolerance, ledgerTimeout } = settings
  const { params, privateKey, publicKeys, ledger } = options

  async function issue(values: Patch<Values>, extra?: unknown): Promise<string> {
    // A number may be the index from `people.map(issue)`.
    if (extra !== undefined && typeof extra !== 'number')
      invalidOption('issue takes only values; give expiresIn and the like to createIssuer')
    if (!privateKey) invalidKey('This issuer has no privateKey, so it can only check and redeem')
    // A bad key among these would refuse every link, so none goes out.
    if (publicKeys) await trustedKeys(publicKeys)
    return sign(withValues(purpose, params, values), privateKey, { expiresIn: lifetime, scope })
  }

  const verify = async (link: Link): Promise<Verified> =>
    verifyFor(link, await keysOf(privateKey, publicKeys), settings)

  async function check(link: Link): Promise<CheckedLink<Values>> {
    return checkedOf(await verify(link), params)
  }

  async function redeem(link: Link): Promise<CheckedLink<Values>> {
    const verified = await verify(link)
    const checked = checkedOf(verified, params)
    if (!ledger) return checked
    const isFirst = await isFirstUse(
      ledger,
      checked.id,
      verified.toleratedUntil ?? checked.expiresAt,
      ledgerTimeout,
    )
    // Once more, since the ledger may have forgotten a link that expired while the claim was under way.
    checkUnexpired(verified, tolerance)
    if (!isFirst) throw new HpurlError('ALREADY_USED', 'The link has been used; ask for a new one')
    return checked
  }

  return { issue, check, redeem }
}
