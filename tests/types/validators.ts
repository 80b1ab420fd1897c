import { defineParams, list, type ValuesOf } from 'hpurl/schema'
import * as v from 'valibot'
import { z } from 'zod'
import type { Same } from './inference.js'

const view = defineParams({
  optional: z.string().optional(),
  required: z.enum(['a', 'b']),
  defaulted: z.number().default(1),
  coerced: z.coerce.number(),
  coercedWithDefault: z.coerce.number().default(1),
  caught: z.number().catch(1),
  valibot: v.optional(v.string(), ''),
  valibotRequired: v.number(),
  fallback: v.fallback(v.number(), 1),
  items: list(z.number(), { default: [] }),
})

interface Expected {
  optional: string | undefined
  required: 'a' | 'b' | undefined
  defaulted: number
  coerced: number | undefined
  coercedWithDefault: number
  caught: number
  valibot: string
  valibotRequired: number | undefined
  fallback: number
  items: number[]
}
export const inferred: Same<ValuesOf<typeof view>, Expected> = true

// @ts-expect-error not one of the choices
view.write('', { required: 'c' })
