/** A key or value as `URL` and then `URLSearchParams` would deliver it. A stray `%` stays; bad UTF-8 is U+FFFD. */
export function formDecode(text: string): string {
  text = text.toWellFormed()
  // On long text, `includes` for each character is many times faster than one regular expression.
  if (text.includes('\t')) text = text.replace(/\t/g, '')
  if (text.includes('\n')) text = text.replace(/\n/g, '')
  if (text.includes('\r')) text = text.replace(/\r/g, '')
  if (text.includes('+')) text = text.replace(/\+/g, ' ')
  try {
    if (text.includes('%')) text = decodeURIComponent(text)
  } catch {
    // Run by run, because Node's URLSearchParams garbles raw non-ASCII text beside a bad escape.
    text = text.replace(/%[%\w]+/g, (run) => new URLSearchParams(`=${run}`).get('') as string)
  }
  return text
}

/** As `formDecode`, outside form encoding, where `+` is itself. */
export const percentDecode = (text: string): string =>
  formDecode(text.replace(/[+\t\n\r]/g, encodeURIComponent))
