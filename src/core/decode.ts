/** URL Standard, "percent-decode" then "UTF-8 decode without BOM": a stray `%` stays, bad UTF-8 is U+FFFD. */
export function percentDecode(text: string): string {
  try {
    return text.includes('%') ? decodeURIComponent(text) : text
  } catch {
    // Run by run, because Node's URLSearchParams garbles raw non-ASCII text beside a bad escape.
    return text.replace(/%[%\w]+/g, (run) => new URLSearchParams(`=${run}`).get('') as string)
  }
}

/** A key or value as `URL` and then `URLSearchParams` would deliver it. */
export function formDecode(text: string): string {
  text = text.toWellFormed()
  // On long text, `includes` for each character is many times faster than one regular expression.
  if (text.includes('\t') || text.includes('\n') || text.includes('\r')) text = text.replace(/[\t\n\r]/g, '')
  if (text.includes('+')) text = text.replace(/\+/g, ' ')
  return percentDecode(text)
}
