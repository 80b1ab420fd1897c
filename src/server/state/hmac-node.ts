// On Node, WebCrypto sends each HMAC to the thread pool, which costs several times the hashing.
import { createHmac, createSecretKey } from 'node:crypto'
import type { Hmac } from './hmac-web.js'

export async function importHmac(bytes: Uint8Array<ArrayBuffer>): Promise<Hmac> {
  const key = createSecretKey(bytes)
  return (message) => createHmac('sha256', key).update(message).digest('hex')
}
