// Arguments for node:crypto, which has read them by the time it returns. The next call overwrites them.

const SIGNATURE_LENGTH = 86
const messageRoom = new ArrayBuffer(4096)
const messageView = new Uint8Array(messageRoom)
const signatureRoom = new Uint8Array(64)
const encoder = new TextEncoder()

export function messageBytes(message: string): Uint8Array {
  const { read, written } = encoder.encodeInto(message, messageView)
  return read < message.length ? encoder.encode(message) : new Uint8Array(messageRoom, 0, written)
}

const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'
const SEXTETS = Uint8Array.from({ length: 128 }, (_, code) => BASE64URL.indexOf(String.fromCharCode(code)))

/** Takes a signature whose spelling has been checked. `Buffer`'s decoder costs more to call than this loop to run. */
export function signatureBytes(signature: string): Uint8Array {
  for (let at = 0, size = 0, bits = 0, bitCount = 0; at < SIGNATURE_LENGTH; at++) {
    bits = (bits << 6) | (SEXTETS[''.charCodeAt.call(signature, at)] as number)
    bitCount += 6
    if (bitCount >= 8) {
      bitCount -= 8
      signatureRoom[size++] = bits >> bitCount
    }
  }
  return signatureRoom
}
