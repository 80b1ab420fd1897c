// An error's message is for a developer. These words are for the person who was sent the link.
const INCOMPLETE = 'This link is incomplete. Copy all of it from the mail, or ask for a new one.'
const FOREIGN = 'This link was changed, or is not for this page. Open it from the mail, or ask for a new one.'

const WORDS = {
  UNSIGNED: INCOMPLETE,
  MALFORMED: INCOMPLETE,
  UNSUPPORTED_LINK: FOREIGN,
  UNTRUSTED_KEY: FOREIGN,
  BAD_SIGNATURE: FOREIGN,
  SCOPE_TOO_NARROW: FOREIGN,
  WRONG_TARGET: FOREIGN,
  LIFETIME_TOO_LONG: FOREIGN,
  EXPIRED: 'This link has expired. Ask for a new one.',
  REVOKED: 'This link is no longer valid. Ask for a new one.',
  ALREADY_USED: 'This link has been used. Ask for a new one.',
}

export const TRY_AGAIN = 'We cannot reach our server just now. Try again in a moment.'

/** A refusal in the app's own words. */
export class Refusal extends Error {}

/** The status and the words for an error. 503 says that the fault is ours, and the link may still be good. */
export function refusalOf(error) {
  if (error instanceof Refusal || error.code === 'INVALID_VALUE') return { status: 400, text: error.message }
  return WORDS[error.code] ? { status: 403, text: WORDS[error.code] } : { status: 503, text: TRY_AGAIN }
}
