import { sameData } from './data.js'
import {
  type Bounds,
  fail,
  type NoOptions,
  type ParamOptions,
  type ParamWith,
  spelledParam,
} from './param.js'

type DateOptions = ParamOptions<Date> & Bounds<Date>

const pad = (value: number, width: number): string => `${value}`.padStart(width, '0')
const checked = (value: Date): Date =>
  value instanceof Date && !Number.isNaN(+value) ? value : fail('expected a valid Date')

const localDay = (value: Date): string =>
  `${pad(checked(value).getFullYear(), 4)}-${pad(value.getMonth() + 1, 2)}-${pad(value.getDate(), 2)}`

/**
 * A calendar day, `2031-03-09`, as a `Date` at the start of that day in local time. It never passes through
 * UTC, so it is the same day in every time zone. A time of day is not written.
 *
 * @example
 * date({ min: new Date(2020, 0, 1) })
 */
export function date<Options extends DateOptions = NoOptions>(options?: Options): ParamWith<Date, Options> {
  const { min, max }: Bounds<Date> = options ?? {}
  const parse = (text: string): Date => {
    // With a time and no zone, Date reads local time.
    const value = new Date(`${text}T00:00`)
    if (!/^\d{4}-\d\d-\d\d$/.test(text) || Number.isNaN(+value) || localDay(value) !== text) {
      fail('expected a day such as 2031-03-09')
    }
    if (min && text < localDay(min)) fail(`expected ${localDay(min)} or later`)
    if (max && text > localDay(max)) fail(`expected ${localDay(max)} or earlier`)
    return value
  }
  const eq = (a: Date, b: Date): boolean => localDay(a) === localDay(b)
  return spelledParam({ parse, serialize: localDay, eq }, options)
}

const INSTANT = /^((?:\d{4}|[+-]\d{6})-\d\d-(\d\d))T([01]\d|2[0-3]):\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/

/**
 * An instant, as ISO 8601 with a zone. It is written in UTC.
 *
 * @example
 * dateTime({ key: 'since' })
 */
export function dateTime<Options extends DateOptions = NoOptions>(
  options?: Options,
): ParamWith<Date, Options> {
  const { min, max }: Bounds<Date> = options ?? {}
  const parse = (text: string): Date => {
    const [, day, dayOfMonth] = INSTANT.exec(text) ?? []
    const value = new Date(text)
    // Date would roll 30 February over into March.
    if (Number.isNaN(+value) || new Date(`${day}T00:00Z`).getUTCDate() !== Number(dayOfMonth)) {
      fail('expected a time such as 2031-03-09T12:00:00Z')
    }
    if (min && value < min) fail(`expected ${min.toJSON()} or later`)
    if (max && value > max) fail(`expected ${max.toJSON()} or earlier`)
    return value
  }
  const serialize = (value: Date): string => checked(value).toJSON().replace('.000', '')
  return spelledParam<Date, Options>({ parse, serialize, eq: sameData }, options)
}
