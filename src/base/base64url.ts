const CHUNK = 8192

export function toBase64url(bytes: Uint8Array): string {
  let binary = ''
  // `apply` takes a typed array directly, in pieces that fit the stack.
  for (let at = 0; at < bytes.length; at += CHUNK) {
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + CHUNK) as unknown as number[])
  }
  return btoa(binary).replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '')
}

/** Throws on all but the one spelling that `toBase64url` gives: no padding, no spaces and no spare bits. */
export function fromBase64url(text: string): Uint8Array<ArrayBuffer> {
  const lastCharacter = [/^/, /(?!)/, /[AQgw]/, /[AEIMQUYcgkosw048]/][text.length % 4] as RegExp
  if (/[^\w-]/.test(text) || !lastCharacter.test(text.slice(-1))) throw new Error('Not base64url')
  const binary = atob(text.replace(/-/g, '+').replace(/_/g, '/'))
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
  return bytes
}
