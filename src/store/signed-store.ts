import { HpurlError, reasonOf } from '../base/error.js'
import { checkOptions } from '../base/options.js'
import { type Verify, verifiedBy } from '../schema/verified.js'
import type { View } from '../schema/view.js'
import type { Adapter } from './adapter.js'
import { pageAdapter } from './adapters/page.js'
import { addressOf } from './address.js'
import { type Readable, readable } from './readable.js'

/**
 * Values exist only once the link has verified.
 *
 * @example
 * const teamOf = (state: SignedState<{ team: string }>) => (state.status === 'verified' ? state.values.team : '')
 */
export type SignedState<Values> =
  | { status: 'pending'; values?: undefined; error?: undefined }
  | { status: 'verified'; values: Values; error?: undefined }
  | { status: 'failed'; values?: undefined; error: HpurlError }

/**
 * Read-only state from a signed link.
 *
 * @example
 * const isTrusted = (store: SignedStore<unknown>) => store.get().status === 'verified'
 */
export type SignedStore<Values> = Readable<SignedState<Values>>

const PENDING = { status: 'pending' } as const
const LONGEST_TIMEOUT = 2 ** 31 - 1

/**
 * Gives a view's values only from a link that verifies. It checks again when the link changes or expires.
 *
 * @example
 * const invite = createSignedStore(defineParams({ team: string() }), (link) =>
 *   verify(link, '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo', { origin: 'https://app.example', path: '/join' }),
 * )
 * invite.subscribe((state) => console.log(state.status, state.values?.team))
 */
export function createSignedStore<Values>(
  view: View<Values>,
  verify: Verify,
  options?: { adapter?: Adapter | undefined },
): SignedStore<Values> {
  // `origin` and its like belong in the check. Here they would protect nothing.
  checkOptions(options, ['adapter'])
  const { adapter = pageAdapter } = options ?? {}
  const listeners = new Set<() => void>()
  let current: { link: string; state: SignedState<Values>; validUntil: number } | undefined
  let timer: ReturnType<typeof setTimeout> | undefined

  const watchExpiry = (): void => {
    clearTimeout(timer)
    const left = (current?.validUntil ?? Infinity) - Date.now()
    if (listeners.size && left < Infinity) timer = setTimeout(notify, Math.min(left, LONGEST_TIMEOUT))
  }

  const notify = (): void => {
    for (const listener of listeners) listener()
    watchExpiry()
  }

  const check = async (attempt: NonNullable<typeof current>): Promise<void> => {
    try {
      const verified = await verifiedBy(verify, attempt.link)
      attempt.state = { status: 'verified', values: view.read(verified) }
      const end = verified.toleratedUntil ?? verified.expiresAt
      // An end in the past was accepted under the caller's own `now`.
      if (end && +end > Date.now()) attempt.validUntil = +end
    } catch (cause) {
      const error =
        cause instanceof HpurlError ? cause : new HpurlError('BAD_SIGNATURE', reasonOf(cause), { cause })
      attempt.state = { status: 'failed', error }
    }
    notify()
  }

  // Each check writes to its own attempt, so a slow earlier one cannot override a later one.
  const get = (): SignedState<Values> => {
    const link = adapter.read()
    if (current?.link !== link || Date.now() >= current.validUntil) {
      const attempt = { link, state: PENDING, validUntil: Infinity }
      current = attempt
      queueMicrotask(() => check(attempt))
    }
    return current.state
  }

  const onSignal = (listener: () => void): (() => void) => {
    const stop = addressOf(adapter).subscribe(listener)
    listeners.add(listener)
    watchExpiry()
    return () => {
      stop()
      listeners.delete(listener)
      watchExpiry()
    }
  }

  return readable(get, () => PENDING, onSignal)
}
