import { useHashParams } from 'hpurl/react'
import { defineParams, integer, json, type ValuesOf } from 'hpurl/schema'
import { createStore } from 'hpurl/store'
import { useHashParams as useRefs } from 'hpurl/vue'
import type { Readable } from 'svelte/store'
import * as v from 'valibot'
import { z } from 'zod'
import type { Same } from './inference.js'

const view = defineParams({
  n: integer({ default: 0 }),
  z: json(z.array(z.string()), { default: [] }),
  v: json(v.number()),
})
export const validated: Same<ValuesOf<typeof view>, { n: number; z: string[]; v: number | undefined }> = true

const [values, set] = useHashParams(view)
export const inReact: Same<typeof values.n, number> = true
// @ts-expect-error not a number
set({ n: '1' })
// @ts-expect-error not a number
useRefs(view).n.value = '1'
export const inSvelte: Readable<{ n: number }> = createStore(view)
