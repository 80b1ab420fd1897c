import { HpurlError } from '../../base/error.js'
import { type Expiry, expiryOf, toSeconds } from '../../base/time.js'
import { flag } from '../usage.js'

export interface ExpiryFlags {
  expires?: string
  expiresAt?: string
}

export const EXPIRES = [
  flag('--expires <duration>', 'such as 90s, 15m, 12h, 7d or 2w; or a time, as for --expires-at'),
  flag('--expires-at <time>', 'such as 2031-03-09T18:00Z, 2031-03-09 (its start, in UTC) or Unix seconds'),
]

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d))?$/i
const LOOKS_LIKE_A_DATE = /^\d+[-/.]\d+[-/.]\d/

function secondsOf(text: string): number {
  if (/^\d+$/.test(text)) return toSeconds(Number(text))
  const [, day, time = '00:00', zone = 'Z'] = ISO_TIME.exec(text) ?? []
  const date = new Date(`${day}T${time}${zone}`)
  // `Date` would take February 30 for a day in March.
  if (day && new Date(day).toJSON()?.startsWith(day) && date.toJSON()) return date.getTime() / 1000
  throw new HpurlError(
    'INVALID_OPTION',
    `"${text}" is not a time; give 2031-03-09, or with its zone 2031-03-09T18:00Z or 2031-03-09T18:00+02:00`,
  )
}

/** A duration stays one, so that it counts from the moment when each link is signed. */
export function parseExpiry({ expires, expiresAt }: ExpiryFlags): Expiry {
  if (expires !== undefined && expiresAt !== undefined)
    throw new HpurlError('INVALID_OPTION', 'Give --expires or --expires-at, not both')
  const time = expires && LOOKS_LIKE_A_DATE.test(expires) ? expires : expiresAt
  if (time === undefined) {
    // Refuses a bad duration once, not on every line.
    expiryOf({ expiresIn: expires })
    return { expiresIn: expires }
  }
  const seconds = secondsOf(time)
  if (seconds <= toSeconds()) throw new HpurlError('INVALID_OPTION', `The expiry, ${time}, has passed`)
  return { expiresAt: seconds }
}
