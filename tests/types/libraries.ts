import type { WritableSignal } from '@angular/core'
import { injectHashParam, injectHashParams } from 'hpurl/angular'
import { useHashParam, useHashParams } from 'hpurl/react'
import { defineParams, integer, json, type ValuesOf } from 'hpurl/schema'
import { createHashParam, createHashParams } from 'hpurl/solid'
import { createStore } from 'hpurl/store'
import { hashParamsPlugin, useHashParam as useRef, useHashParams as useRefs } from 'hpurl/vue'
import { from, type Observable } from 'rxjs'
import type { Readable } from 'svelte/store'
import * as v from 'valibot'
import { createApp } from 'vue'
import { createRouter, createWebHistory } from 'vue-router'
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

const [page, setPage, { link }] = useHashParam('page', integer({ default: 1 }))
export const oneKey: Same<typeof page, number> = true
setPage(null)
setPage((last) => last + 1)
link(9)
// @ts-expect-error not a number
setPage('2')
const [word] = useHashParam('q', z.string().optional())
export const byValidator: Same<typeof word, string | undefined> = true

const pageRef = useRef('page', integer({ default: 1 }))
export const inVue: Same<typeof pageRef.value, number> = true
pageRef.value = null
createApp({}).use(hashParamsPlugin(createRouter({ history: createWebHistory(), routes: [] })))

const { settled } = useHashParams(view)[2]
export const settledInReact: Same<typeof settled, typeof values> = true
const observed = from(createStore(view))
export const inRxjs: Same<typeof observed, Observable<typeof values>> = true
createStore(view).subscribe(({ n }) => n.toFixed())
createStore(view).settled.subscribe({ next: ({ n }) => n.toFixed() })

const pageSignal = injectHashParam('page', integer({ default: 1 }))
export const inAngular: WritableSignal<number> = pageSignal
pageSignal.set(null, { history: 'push' })
pageSignal.update((last) => last + 1)
// @ts-expect-error not a number
pageSignal.set('2')
injectHashParams(view).set({ n: injectHashParams(view).settled().n })

const [pageAccessor, setPageAccessor] = createHashParam('page', integer({ default: 1 }))
export const inSolid: Same<typeof pageAccessor, () => number> = true
setPageAccessor((last) => last + 1)
// @ts-expect-error not a number
createHashParams(view)[1]({ n: '1' })
