import { toUtf8 } from '../../base/utf8.js'
import { toHex } from '../hex.js'

/** HMAC-SHA-256 of a text's UTF-8, in hexadecimal. */
export type Hmac = (message: string) => string | Promise<string>

export async function importHmac(bytes: Uint8Array<ArrayBuffer>): Promise<Hmac> {
  const key = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign'])
  return async (message) => toHex(new Uint8Array(await crypto.subtle.sign('HMAC', key, toUtf8(message))))
}
