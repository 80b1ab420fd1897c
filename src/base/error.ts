/**
 * Why a call failed. Codes are stable; messages may be reworded.
 *
 * @example
 * const retryable: ErrorCode[] = ['EXPIRED', 'UNSIGNED']
 */
export type ErrorCode =
  | 'INVALID_LINK'
  | 'INVALID_VALUE'
  | 'INVALID_OPTION'
  | 'INVALID_KEY'
  | 'TOO_LARGE'
  | 'UNAVAILABLE'
  | 'UNSUPPORTED_LINK'
  | 'UNSIGNED'
  | 'MALFORMED'
  | 'UNTRUSTED_KEY'
  | 'BAD_SIGNATURE'
  | 'SCOPE_TOO_NARROW'
  | 'WRONG_TARGET'
  | 'LIFETIME_TOO_LONG'
  | 'EXPIRED'
  | 'REVOKED'
  | 'ALREADY_USED'
  | 'LEDGER_FAILED'
  | 'SIGNER_FAILED'
  | 'WRITE_REFUSED'
  | 'WRITE_FAILED'
  | 'UNPACK_FAILED'
  | 'UNSEAL_FAILED'
  | 'BAD_DOCUMENT'
  | 'ENCRYPTED_DOCUMENT'
  | 'UNSUPPORTED_TYPE'
  | 'DIGEST_MISMATCH'
  | 'QUOTE_NOT_FOUND'
  | 'QUOTE_NOT_UNIQUE'

/**
 * The one error that this package throws.
 *
 * @example
 * const isExpired = (error: unknown) => error instanceof HpurlError && error.code === 'EXPIRED'
 */
export class HpurlError extends Error {
  override name = 'HpurlError'
  declare readonly code: ErrorCode
  /** With `EXPIRED`: when it expired. */
  declare readonly expiresAt?: Date
  /** With `EXPIRED`, of a link: its verified parameters, so that a page can offer a new one. */
  declare readonly params?: Record<string, string>
  declare readonly entries?: [string, string][]

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options)
    this.code = code
  }
}

/** The message of anything that was thrown. */
export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
