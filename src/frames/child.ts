import { HpurlError, reasonOf } from '../base/error.js'
import { split } from '../core/link.js'
import { type Params, parse } from '../core/read.js'
import { type Verify, verifiedBy } from '../schema/verified.js'
import type { HasEntries, View } from '../schema/view.js'
import { hashOf, type Receipt, type Reply, unwrap } from './envelope.js'
import { checkListener } from './listener.js'

/**
 * How a child takes its parameters.
 *
 * @example
 * const options: FrameOptions = { verify: (link) => verify(link, '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo') }
 */
export interface FrameOptions {
  /** Demands signed parameters: a message that this throws on goes to `onError` and never to the listener. */
  verify?: Verify | undefined
  /** By default the error is reported to the console. */
  onError?: ((error: unknown) => void) | undefined
}

const isOrigin = (text: string): boolean =>
  typeof text === 'string' && URL.canParse(text) && new URL(text).origin === text

function requireWindow(): void {
  if (typeof window === 'undefined')
    throw new HpurlError('UNAVAILABLE', 'There is no window; call this in the iframe')
}

function firstValues({ entries }: HasEntries): Params {
  const params = parse('')
  for (const [key, value] of entries) params[key] ??= value
  return params
}

/**
 * In an iframe, hears each set of parameters that the parent sends, beginning with those in the `src`.
 * Returns the way to stop.
 *
 * @example
 * onFrameParams(({ theme }) => console.log(theme), { view: defineParams({ theme: oneOf(['light', 'dark']) }) })
 */
export function onFrameParams<Values = Params>(
  listener: (values: Values) => void,
  options?: FrameOptions & { view?: View<Values> },
): () => void {
  checkListener(listener)
  // A check given in place of the options would otherwise be ignored, and let unsigned messages in.
  if (options != null && typeof options !== 'object') {
    throw new HpurlError('INVALID_OPTION', 'Expected options, such as { view, verify }')
  }
  requireWindow()
  const { view, verify, onError = (error: unknown) => reportError(error) } = options ?? {}
  const stop = new AbortController()
  let inOrder = Promise.resolve()
  let channel: string | undefined
  let next = 0
  let heard = false

  const deliver = (fragment: string): void => {
    const link = split(location).base + fragment
    heard = true
    inOrder = inOrder
      .then(async () => {
        const verified = verify && (await verifiedBy(verify, link))
        const values = view?.read(verified ?? link) ?? (verified ? firstValues(verified) : parse(link))
        if (!stop.signal.aborted) listener(values as Values)
      })
      .catch(onError)
      .catch(reportError)
  }

  const receive = (link: string): void => {
    const envelope = unwrap(link)
    if (!envelope) {
      if (split(link).query) deliver(hashOf(link))
      return
    }
    if (envelope.channel !== channel) next = heard ? 1 : 0
    channel = envelope.channel
    for (const message of envelope.messages.slice(Math.max(0, next - envelope.first))) deliver(message)
    next = Math.max(next, envelope.first + envelope.messages.length)
    const receipt: Receipt = { hpurl: 'receipt', channel, next, base: split(location).base }
    if (isOrigin(envelope.origin)) parent.postMessage(receipt, envelope.origin)
  }

  // In a burst `location` has already moved on; only the event holds each address.
  addEventListener('hashchange', (event) => receive(event.newURL), { signal: stop.signal })
  receive(location.href)
  return () => stop.abort()
}

/**
 * Answers the parent by `postMessage`. Only a parent at exactly `origin` receives it.
 *
 * @example
 * replyToParent({ height: 320 }, 'https://app.example')
 */
export function replyToParent(data: unknown, origin: string): void {
  if (!isOrigin(origin))
    throw new HpurlError('INVALID_OPTION', 'Expected an exact origin, such as https://app.example')
  requireWindow()
  try {
    parent.postMessage({ hpurl: 'reply', data } satisfies Reply, origin)
  } catch (cause) {
    throw new HpurlError('INVALID_VALUE', `The reply cannot be sent: ${reasonOf(cause)}`, { cause })
  }
}
