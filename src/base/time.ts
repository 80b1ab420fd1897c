import { HpurlError } from './error.js'

/**
 * A `Date`, or Unix time in seconds.
 *
 * @example
 * const times: Time[] = [new Date('2031-03-09'), 1930780800]
 */
export type Time = Date | number

/**
 * Seconds, or a number with `s`, `m`, `h`, `d` or `w`.
 *
 * @example
 * const durations: Duration[] = [90, '15m', '7d']
 */
export type Duration = number | string

/** When something stops being valid. Give one or the other. */
export interface Expiry {
  expiresIn?: Duration | undefined
  expiresAt?: Time | undefined
}

const UNIT_SECONDS: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86400, w: 604800 }

export function toSeconds(time: Time = Date.now() / 1000): number {
  const seconds = time instanceof Date ? +time / 1000 : time
  // 1e11 seconds is the year 5138; as milliseconds it is 1973.
  if (typeof seconds === 'number' && seconds >= 0 && seconds < 1e11) return seconds
  throw new HpurlError('INVALID_OPTION', 'Expected a Date or seconds, not milliseconds')
}

export function expiryOf({ expiresIn, expiresAt }: Expiry): number | undefined {
  if (expiresIn === undefined) return expiresAt === undefined ? undefined : Math.floor(toSeconds(expiresAt))
  if (expiresAt !== undefined) throw new HpurlError('INVALID_OPTION', 'Give expiresIn or expiresAt, not both')
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhdw]?)$/.exec(String(expiresIn)) ?? []
  const seconds = Math.ceil(Number(amount) * (UNIT_SECONDS[unit] as number))
  if (seconds > 0 && seconds < 1e10) return Math.floor(toSeconds()) + seconds
  throw new HpurlError(
    'INVALID_OPTION',
    `"${expiresIn}" is not a duration; give seconds above 0, or 15m, 12h, 7d, 2w`,
  )
}

/** The expiry as a date, if there is one and it has not come. */
export function checkExpiry(expiry: number | string | undefined, now: number): Date | undefined {
  if (expiry == null) return undefined
  const date = new Date(+expiry * 1000)
  if (now >= +expiry) throw new HpurlError('EXPIRED', `Expired at ${date.toJSON()}`)
  return date
}
