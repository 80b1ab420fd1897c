/**
 * The value of a text of digits that starts with 1 to 9, and 0 for any other text.
 * `+text` leaves optimised code for the runtime, and takes several times as long on a short number.
 */
export function positiveInteger(text: string): number {
  const ZERO = 48
  let value = 0
  for (let at = 0; at < text.length; at++) {
    const digit = ''.charCodeAt.call(text, at) - ZERO
    value = value * 10 + digit
    if (digit < 0 || digit > 9 || !value) return 0
  }
  return value
}
