import { HpurlError } from '../base/error.js'
import type { Changes } from '../core/encode.js'
import { split, stripDirective } from '../core/link.js'
import { update } from '../core/update.js'
import type { Patch, View } from '../schema/view.js'
import { type Channel, openChannel } from './channel.js'
import { hashOf, type Reply, usesReservedKey } from './envelope.js'
import { checkListener } from './listener.js'

const channels = new WeakMap<HTMLIFrameElement, Channel>()

function srcOf(iframe: HTMLIFrameElement): URL {
  const hasWebAddress = /^https?:/.test(iframe?.src) && URL.canParse(iframe.src)
  if (hasWebAddress && iframe.hasAttribute?.('srcdoc') === false) return new URL(iframe.src)
  throw new HpurlError('INVALID_LINK', 'Expected an iframe whose src is an http or https address')
}

/**
 * Sends parameters to an iframe through its fragment, with no reload and no history entry. Messages arrive
 * whole and in order, also before the child has loaded. In place of values it takes a link, such as a signed one.
 *
 * @example
 * declare const iframe: HTMLIFrameElement
 * sendToFrame(iframe, { theme: 'dark' })
 */
export function sendToFrame(iframe: HTMLIFrameElement, values: Changes | string): void
export function sendToFrame<Values>(
  iframe: HTMLIFrameElement,
  values: Patch<Values>,
  options: { view: View<Values> },
): void
export function sendToFrame(
  iframe: HTMLIFrameElement,
  values: Changes | string,
  options?: { view: View<Changes> },
): void {
  const anchor = `#${split(stripDirective(srcOf(iframe))).prefix ?? ''}`
  const write = options?.view?.write ?? update
  const fragment = typeof values === 'string' ? hashOf(stripDirective(values)) : write(anchor, values)
  if (typeof values === 'string' && !fragment)
    throw new HpurlError('INVALID_LINK', 'The link has no fragment to send')
  if (usesReservedKey(fragment)) throw new HpurlError('INVALID_VALUE', 'The key "_frame" is reserved')

  let channel = channels.get(iframe)
  if (channel?.src !== iframe.src) {
    channel = openChannel(iframe)
    channels.set(iframe, channel)
  }
  channel.send(fragment)
}

/**
 * Hears what the child gives to `replyToParent`, if it comes from this iframe at the origin of its `src`.
 * Returns the way to stop.
 *
 * @example
 * declare const iframe: HTMLIFrameElement
 * onFrameReply(iframe, (data) => console.log(data))
 */
export function onFrameReply(iframe: HTMLIFrameElement, listener: (data: unknown) => void): () => void {
  checkListener(listener)
  srcOf(iframe)
  const hear = ({ source, origin, data }: MessageEvent<Reply | undefined>): void => {
    if (source === iframe.contentWindow && data?.hpurl === 'reply' && origin === srcOf(iframe).origin)
      listener(data.data)
  }
  addEventListener('message', hear)
  return () => removeEventListener('message', hear)
}
