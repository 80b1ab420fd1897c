import { HpurlError, reasonOf } from '../base/error.js'
import { warn } from './io/terminal.js'

export const FAILED = 1
export const WRONG_CALL = 2

/** A failure of the command's own, with its exit status. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: typeof FAILED | typeof WRONG_CALL = WRONG_CALL,
  ) {
    super(message)
  }
}

const WRONG_CALL_CODES = /^INVALID_|_DOCUMENT$|^UNSUPPORTED_TYPE$|^WRITE_FAILED$/

export function reportFailure(error: unknown): void {
  if (error instanceof HpurlError) {
    warn(`${error.code}: ${error.message}`)
    process.exitCode = WRONG_CALL_CODES.test(error.code) ? WRONG_CALL : FAILED
  } else {
    warn(reasonOf(error))
    process.exitCode = error instanceof Failure ? error.status : WRONG_CALL
  }
}
