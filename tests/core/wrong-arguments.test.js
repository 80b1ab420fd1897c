import * as core from 'hpurl'
import * as frames from 'hpurl/frames'
import * as pack from 'hpurl/pack'
import * as schema from 'hpurl/schema'
import { expect, test } from 'vitest'

const { HPURL, HpurlError, ...functions } = { ...core, ...schema, ...pack, ...frames }
const { read, check, write, adopt } = schema.defineParams({ a: schema.integer() })
const construct = (...args) => new HPURL(...args)

const ARGUMENTS = [
  ...[undefined, null, 7, 7n, true, Symbol(), () => {}, '', '#?a=1', 'https://a.example/'],
  ...[[], [7], [[]], {}, { a: null }, { href: 7 }, { entries: 7 }, new Map(), new Date(), schema.string()],
]

test.each(Object.entries({ ...functions, construct, read, check, write, adopt }))(
  '%s throws nothing but HpurlError, whatever it is given',
  (_, call) => {
    const strays = new Set()
    for (const args of ARGUMENTS.flatMap((a) => ARGUMENTS.flatMap((b) => ARGUMENTS.map((c) => [a, b, c])))) {
      try {
        call(...args)
      } catch (error) {
        if (!(error instanceof HpurlError)) strays.add(error.message)
      }
    }
    expect([...strays]).toEqual([])
  },
)
