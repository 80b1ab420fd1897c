import { useHashParams, useSignedParams } from 'hpurl/react'
import { createElement as h, StrictMode } from 'react'
import { counter, search, signed } from './view.js'

function Search() {
  const [{ q }, set] = useHashParams(search)
  return h('input', { value: q, onChange: (event) => set({ q: event.target.value }) })
}

function Counter() {
  const [{ n }, set] = useHashParams(counter, { history: 'push' })
  globalThis.counterRenders = (globalThis.counterRenders ?? 0) + 1
  return h('button', { type: 'button', onClick: () => set((values) => ({ n: values.n + 1 })) }, n)
}

function Signed() {
  const { status, values } = useSignedParams(signed)
  return h('output', null, `${values?.n ?? status}`)
}

export const app = h(StrictMode, null, h(Search), h(Counter), h(Signed))
