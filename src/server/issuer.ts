import { HpurlError } from '../base/error.js'
import { checkOptions, invalidOption } from '../base/options.js'
import type { Link } from '../core/link.js'
import type { Patch } from '../schema/view.js'
import { invalidKey } from '../sign/keys/text.js'
import { sign } from '../sign/sign.js'
import { checkOwnKeyIsTrusted, keyringOf } from './keyring.js'
import type { ConnectionLedger } from './ledgers/postgres.js'
import type { IssuerOptions, WithRequired } from './options.js'
import { checkUnexpired, type OwnLink, readerOf, ticketOf, valuesOf } from './read-link.js'
import { checkLedger, settingsOf } from './settings.js'
import type { CheckedLink, IssueOptions, Issuer, LinkStatus, RedeemOptions } from './types.js'
import { type Counter, lastingCounter, oneCallCounter } from './uses/counter.js'
import { expiryFor, newNonce, withMarks, withValues } from './write-link.js'

const revoked = (why: string): HpurlError => new HpurlError('REVOKED', `${why}; ask for a new one`)
const withdrawn = (): HpurlError => revoked('The link has been revoked')

/** A ledger or a transaction in the place of `{ ledger }`. If it were ignored, a rollback would not give the use back. */
const BARE_LEDGER = ['claim', 'client', 'transaction', 'tx', 'trx']

/** Anything but an object may be what `map` or a handler passes on. */
function callOptionsOf(given: RedeemOptions | number | undefined): RedeemOptions {
  if (typeof given !== 'object' || !given) return {}
  checkOptions(given, ['ledger', 'context'], BARE_LEDGER)
  checkLedger(given.ledger)
  return given
}

function issuerOf<Values>(options: IssuerOptions<Values>): Issuer<Values> {
  const settings = settingsOf(options)
  const { target, required, binding, scope, tolerance, ledgerTimeout } = settings
  const { params, privateKey, publicKeys, boundTo } = options
  const read = readerOf(keyringOf(privateKey, publicKeys), settings)
  const ownCounter = options.ledger && lastingCounter(options.ledger, ledgerTimeout)

  async function stateFor(link: string, nonce: string, context: unknown): Promise<string | undefined> {
    if (!binding && !required.length) return undefined
    // Read back from the link, so that these are the values that `redeem` will see.
    const values = valuesOf(link, params, required)
    if (!binding) return undefined
    const state = await binding.digestOf(await boundTo?.(values, context), nonce)
    if (state) return state
    throw new HpurlError(
      'INVALID_VALUE',
      'boundTo gives nothing for these values, so the link would never work',
    )
  }

  async function issue(values: Patch<Values>, given: IssueOptions | number = {}): Promise<string> {
    const call = typeof given === 'number' ? {} : given
    const expiresAt = expiryFor(call, settings)
    if (!privateKey) invalidKey('This issuer has no privateKey, so it can only check and redeem')
    if (publicKeys && typeof publicKeys !== 'function') await checkOwnKeyIsTrusted(privateKey, publicKeys)
    const [link, nonce] = [withValues(target.href, params, values), newNonce()]
    const state = await stateFor(link, nonce, call.context)
    const marks = { purpose: target.purpose, uses: call.uses, state, nonce }
    return sign(withMarks(link, target.keys, marks), privateKey, { expiresAt, scope })
  }

  async function checked(link: OwnLink, context: unknown): Promise<CheckedLink<Values>> {
    checkUnexpired(link, tolerance)
    const { verified, marks } = link
    const values = valuesOf(verified, params, required)
    if (binding) {
      if (marks.state === undefined) throw revoked('The link is bound to no state')
      if (!(await binding.matches(await boundTo?.(values, context), marks.nonce, marks.state)))
        throw revoked('What the link was bound to has changed or is missing')
    }
    return { values, id: verified.id, expiresAt: verified.expiresAt as Date }
  }

  function counterFor({ ledger }: RedeemOptions, { marks }: OwnLink): Counter | undefined {
    const counter = ledger && ledger !== options.ledger ? oneCallCounter(ledger, ledgerTimeout) : ownCounter
    if (!counter && marks.uses)
      invalidOption('The link has a number of uses, and there is no ledger to count them')
    return counter
  }

  async function check(text: Link, given?: RedeemOptions | number): Promise<CheckedLink<Values>> {
    const { context } = callOptionsOf(given)
    return checked(await read(text), context)
  }

  async function redeem(text: Link, given?: RedeemOptions | number): Promise<CheckedLink<Values>> {
    const call = callOptionsOf(given)
    const link = await read(text)
    const result = await checked(link, call.context)
    const outcome = await counterFor(call, link)?.take(ticketOf(link, tolerance))
    // Once more, since the ledger may have forgotten a link that expired while the claim was under way.
    if (outcome) checkUnexpired(link, tolerance)
    if (outcome === 'revoked') throw withdrawn()
    if (outcome === 'used up')
      throw new HpurlError('ALREADY_USED', 'The link has been used; ask for a new one')
    return result
  }

  async function status(text: Link, given?: RedeemOptions | number): Promise<LinkStatus<Values>> {
    const call = callOptionsOf(given)
    const link = await read(text)
    const result = await checked(link, call.context)
    const usesLeft = (await counterFor(call, link)?.usesLeft(ticketOf(link, tolerance))) ?? Infinity
    checkUnexpired(link, tolerance)
    if (usesLeft === 'revoked') throw withdrawn()
    return { ...result, usesLeft }
  }

  // It does not ask `boundTo`: a link is revoked for good, also if its state comes back.
  async function revoke(text: Link, given?: RedeemOptions | number): Promise<void> {
    const call = callOptionsOf(given)
    const link = await read(text)
    const counter = counterFor(call, link) ?? invalidOption('revoke needs a ledger, to remember the link in')
    const ticket = ticketOf(link, tolerance)
    if (Date.now() < +ticket.heldUntil) await counter.revoke(ticket)
  }

  return { issue, check, redeem, status, revoke }
}

/**
 * Typed links for one purpose, which expire and, with a ledger, work once.
 *
 * @deprecated An issuer's ledger on one connection joins any transaction that other code has open there, and that
 * code's rollback makes used links work again. Give `postgresLedger` a pool, or give this ledger to one call.
 * @example
 * const inTransaction = (logins: Issuer<{ user: number }>, link: string, client: PostgresClient) =>
 *   logins.redeem(link, { ledger: postgresLedger(client) })
 */
export function createIssuer<Values, const Needed extends keyof Values = never, Context = unknown>(
  options: IssuerOptions<Values, Needed, Context> & { ledger: ConnectionLedger },
): Issuer<WithRequired<Values, Needed>, Needed, Context>
/**
 * Typed links for one purpose, which expire and, with a ledger, work once.
 *
 * @example
 * const { privateKey } = await generateKeyPair()
 * const logins = createIssuer({
 *   url: 'https://app.example/account',
 *   purpose: 'login',
 *   params: defineParams({ user: integer() }),
 *   required: ['user'],
 *   privateKey,
 *   ledger: memoryLedger(),
 * })
 * const { values } = await logins.redeem(await logins.issue({ user: 7 }))
 * values // { user: 7 }
 */
export function createIssuer<Values, const Needed extends keyof Values = never, Context = unknown>(
  options: IssuerOptions<Values, Needed, Context>,
): Issuer<WithRequired<Values, Needed>, Needed, Context>
export function createIssuer(options: object): unknown {
  // `required` and the type of the context only narrow what the caller sees.
  return issuerOf(options as IssuerOptions<unknown>)
}
