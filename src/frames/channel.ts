import { HpurlError } from '../base/error.js'
import { split } from '../core/link.js'
import { hashOf, type Receipt, wrap } from './envelope.js'

/** Below Safari's 100 navigations in 10 seconds, the lowest of the browsers' limits. */
const INTERVAL = 120
/** A browser's rate limit lifts within about 10 seconds. */
const RETRIES = 15
const RETRY_DELAY = 1000
/** Escaping can make text four times as long, and Firefox keeps about a million characters. */
const BATCH_LENGTH = 200_000
const MAX_MESSAGE_LENGTH = 900_000

export interface Channel {
  src: string
  send(fragment: string): void
}

/** As many of the oldest messages as fit in a link, and at least one. */
function nextBatch(messages: string[]): string[] {
  let length = 0
  const end = messages.findIndex((message, index) => {
    length += message.length + 3
    return index > 0 && length > BATCH_LENGTH
  })
  return end < 0 ? messages : messages.slice(0, end)
}

/** The parent's end: numbers the messages, and writes them until the child has confirmed them. */
export function openChannel(iframe: HTMLIFrameElement): Channel {
  const { src } = iframe
  const channel = Math.random().toString(36).slice(2)
  const messages = split(src).query ? [hashOf(src)] : []
  let first = messages.length ? 0 : 1
  let base = split(src).base
  let retries = 0
  let due = Infinity
  let lastWrite = -Infinity
  let timer: ReturnType<typeof setTimeout> | undefined

  const schedule = (delay: number): void => {
    const time = Math.max(performance.now() + delay, lastWrite + INTERVAL)
    if (time >= due) return
    due = time
    clearTimeout(timer)
    timer = setTimeout(write, time - performance.now())
  }

  const write = (): void => {
    due = Infinity
    const child = iframe.contentWindow
    if (!child || iframe.src !== src || !messages.length || retries++ > RETRIES) {
      removeEventListener('message', onReceipt)
      return
    }
    addEventListener('message', onReceipt)
    // Until the child's document arrives the frame holds a blank one, and a write would restart the loading.
    if (iframe.contentDocument?.URL !== 'about:blank') {
      lastWrite = performance.now()
      try {
        child.location.replace(base + wrap({ channel, origin, first, messages: nextBatch(messages) }))
      } catch {
        // The browser's rate limit. No receipt will come, so the write is tried again.
      }
    }
    schedule(RETRY_DELAY)
  }

  const restart = (): void => {
    retries = 0
    schedule(0)
  }

  const onReceipt = (event: MessageEvent<Receipt | undefined>): void => {
    const receipt = event.data
    if (event.source !== iframe.contentWindow || receipt?.hpurl !== 'receipt' || receipt.channel !== channel)
      return
    if (String(receipt.base).startsWith(`${new URL(src).origin}/`)) base = split(receipt.base).base
    first += messages.splice(0, receipt.next - first).length
    restart()
  }

  iframe.addEventListener('load', restart)
  return {
    src,
    send(fragment) {
      if (fragment.length > MAX_MESSAGE_LENGTH)
        throw new HpurlError('TOO_LARGE', 'A message to a frame is over 900,000 characters')
      messages.push(fragment)
      restart()
    },
  }
}
