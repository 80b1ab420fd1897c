import { HpurlError } from './error.js'
import { invalidOption } from './options.js'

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

export const dateOf = (seconds: number): Date => new Date(seconds * 1000)

export function toSeconds(time: Time = Date.now() / 1000): number {
  const seconds = time instanceof Date ? +time / 1000 : time
  // 1e11 seconds is the year 5138; as milliseconds it is 1973.
  if (typeof seconds === 'number' && seconds >= 0 && seconds < 1e11) return seconds
  invalidOption('Expected a Date or seconds, not milliseconds')
}

/** A duration in seconds, 0 or more. `name` is the option that gave it. */
export function durationOf(name: string, duration: Duration): number {
  const text = typeof duration === 'string' || typeof duration === 'number' ? `${duration}` : ''
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhdw]?)$/.exec(text) ?? []
  const seconds = Number(amount) * (UNIT_SECONDS[unit] as number)
  if (seconds < 1e10) return seconds
  invalidOption(`${name}: "${text}" is not a duration; give seconds, or 15m, 12h, 2w, or for a year '365d'`)
}

/** `expiresIn` in whole seconds. */
export const lifetimeOf = (expiresIn: Duration): number =>
  Math.ceil(durationOf('expiresIn', expiresIn)) || invalidOption('expiresIn must be a duration above 0')

/** The expiry in Unix seconds, if one is asked for. */
export function expiryOf({ expiresIn, expiresAt }: Expiry): number | undefined {
  if (expiresIn === undefined) return expiresAt === undefined ? undefined : Math.floor(toSeconds(expiresAt))
  if (expiresAt !== undefined) invalidOption('Give expiresIn or expiresAt, not both')
  return Math.floor(toSeconds()) + lifetimeOf(expiresIn)
}

/** Throws once the expiry has come. The error carries it, and the `contents` that were vouched for. */
export function checkExpiry(expiry: number | undefined, now: number, contents?: object): void {
  if (expiry === undefined || now < expiry) return
  const expiresAt = dateOf(expiry)
  throw Object.assign(new HpurlError('EXPIRED', `Expired at ${expiresAt.toJSON()}`), contents, { expiresAt })
}
