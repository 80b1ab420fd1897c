/** What is said of each kind of damage. */
export const MESSAGES = {
  wrapped: 'A space or a line break got into the link, as when mail wraps a long line',
  'html-escaped': 'The link was escaped for HTML once too often, so "&" became "&amp;"',
  'quoted-printable': 'The link was copied from a mail\'s source, where "=" is written "=3D"',
  'json-escaped': 'The link was copied from JSON with its escapes, such as "\\u0026" for "&"',
  punctuation: 'Punctuation or other text around the link was taken for part of it',
  redirector: "The link is inside a redirector's link, as a parameter",
  redirected:
    'A redirect changed the address, as by adding or dropping a last "/", "www." or "https"; sign the final address',
  'hash-escaped': 'The link\'s "#" was escaped as "%23"',
  respelled: 'A router or a mail program escaped or unescaped characters, such as "!" as "%21"',
  directive: 'A browser\'s ":~:" highlight was added to the link',
  tracker: 'A parameter seems to have been added after the link was signed',
  markdown:
    'Markdown took "_" in the link for emphasis, and removed or escaped it; write the link between "<" and ">"',
  'no-fragment':
    'All from the "#" on is missing: it was dropped on the way, or the link was read on a server',
  unsigned: 'The link ends before its signature: it was cut short, or never signed',
  cut: 'The link was cut short inside its signature',
  malformed: 'This is no signed link',
  altered: 'No known damage explains the bad signature: the link was changed, or signed by another key',
}

/**
 * One thing that happened to a link. Kinds are stable; messages may be reworded, and hold none of the link's text.
 *
 * @example
 * const wasCut = (damage: Damage[]) => damage.some(({ kind }) => kind === 'cut')
 */
export interface Damage {
  kind: keyof typeof MESSAGES
  message: string
}

/** The way to undo one kind of damage. */
export interface Repair {
  kind: Damage['kind']
  /** The link without the damage that shows in it. If none shows, the link as it is. */
  mend(link: string): string
  /** Other links that it may have been. Only a good signature can tell. */
  guess?(link: string, trustedKeys: string[]): Iterable<string>
}

export const SIGNATURE_LENGTH = 86

/** A link around the value of its signature, however damaged that is. */
export function aroundSignature(
  link: string,
): { before: string; signature: string; after: string } | undefined {
  const hash = link.indexOf('#')
  const match = hash < 0 ? null : /[?&](?:\$|%24)=([^&?#]*)/.exec(link.slice(hash))
  if (!match) return undefined
  const signature = match[1] as string
  const end = hash + match.index + match[0].length
  return { before: link.slice(0, end - signature.length), signature, after: link.slice(end) }
}

/** The text with one match at a time replaced. */
export function* eachReplaced(text: string, pattern: RegExp, replacement: string): Iterable<string> {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    yield text.slice(0, index) + replacement + text.slice(index + found.length)
  }
}
