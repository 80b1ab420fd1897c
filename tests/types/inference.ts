// Checked, never run. It needs only the package, so that it is also checked against the tarball.
import { update } from 'hpurl'
import { identify } from 'hpurl/fragments'
import { packed } from 'hpurl/pack'
import {
  boolean,
  codec,
  date,
  defineParams,
  integer,
  json,
  list,
  oneOf,
  string,
  type Validator,
  type ValuesOf,
} from 'hpurl/schema'
import { sign, verify } from 'hpurl/sign'
import { createSignedStore, createStore } from 'hpurl/store'

export type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false
declare const point: Validator<{ x: number }>

const view = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, min: 1 }),
  open: boolean({ default: false }),
  sort: oneOf(['name', 'price'], { default: 'name' }),
  tags: list(oneOf(['a', 'b']), { key: 'tag', default: [] }),
  day: date(),
  at: json(point, { default: { x: 0 } }),
  doc: packed(point),
  raw: json(),
  id: codec({ parse: (text) => BigInt(text), serialize: String }, { default: 0n }),
})

interface Expected {
  q: string
  page: number
  open: boolean
  sort: 'name' | 'price'
  tags: ('a' | 'b')[]
  day: Date | undefined
  at: { x: number }
  doc: { x: number } | undefined
  raw: unknown
  id: bigint
}
export const inferred: Same<ValuesOf<typeof view>, Expected> = true

const nullable = defineParams({
  n: integer({ default: null, aliases: ['m'] }),
  sort: oneOf(['a', 'b'], { default: null }),
  ids: list(integer(), { separator: ',', default: null }),
  at: json(point, { default: null }),
  hex: codec({ parse: (text) => Number.parseInt(text, 16) || null, serialize: (n) => n.toString(16) }),
})
interface Nullable {
  n: number | null
  sort: 'a' | 'b' | null
  ids: number[] | null
  at: { x: number } | null
  hex: number | null | undefined
}
export const withNull: Same<ValuesOf<typeof nullable>, Nullable> = true

view.write('', { q: null })
view.read(new URLSearchParams())
view.read(await verify('', ''))
// @ts-expect-error not one of the choices
view.write('', { sort: 'size' })
// @ts-expect-error not a parameter
createStore(view).set({ pgae: 2 })
// @ts-expect-error a default must be one of the choices
oneOf(['a'], { default: 'b' })
// @ts-expect-error a default must have the codec's type
integer({ default: '1' })
// @ts-expect-error an object is no value
update('', { a: {} })
// @ts-expect-error not a scope's name
sign('', '', { scope: ['host'] })

const state = createSignedStore(view, (link) => verify(link, '')).get()
// @ts-expect-error there are no values until the link has verified
state.values.page
export const page: number | false = state.status === 'verified' && state.values.page

const [reading] = identify('')
export const lastLine: number | false = reading?.kind === 'lines' && reading.end

// With the value's type spelled out, a default still rules out `undefined`.
const byId = { parse: (id: string) => ({ id }), serialize: ({ id }: { id: string }) => id }
const spelledOut = defineParams({
  user: codec<{ id: string }>(byId, { default: { id: 'me' } }),
  owner: codec<{ id: string }>(byId, { default: null }),
  guest: codec<{ id: string }>(byId, { key: 'g' }),
  tags: list<string>(string(), { default: [], invalid: 'drop', keepDefault: true }),
  sort: oneOf<'a' | 'b'>(['a', 'b'], { default: 'a' }),
  at: json<{ x: number }>(point, { default: { x: 0 } }),
}).prefixed('o.')
type SpelledOut = {
  user: { id: string }
  owner: { id: string } | null
  guest: { id: string } | undefined
  tags: string[]
  sort: 'a' | 'b'
  at: { x: number }
}
export const withTypeArguments: Same<ValuesOf<typeof spelledOut>, SpelledOut> = true
createStore(view).link(null)
view.write(view.pick(''), null)
