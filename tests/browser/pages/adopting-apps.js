// A parent that adopts, and a child that reads and fetches. Each app is rendered on a server and then hydrated.
import * as react from 'hpurl/react'
import { defineParams, string } from 'hpurl/schema'
import * as vue from 'hpurl/vue'
import { createElement as h, StrictMode, useEffect } from 'react'
import { createSSRApp, watchEffect } from 'vue'

export const search = defineParams({ q: string({ default: '' }) }).prefixed('o.')

export function fetchFor(q) {
  globalThis.fetched ??= []
  if (fetched.at(-1) !== q) fetched.push(q)
}

function Child() {
  const [q, setQ, { ready, settled }] = react.useHashParam('o.q', string({ default: '' }), { debounce: 100 })
  useEffect(() => {
    if (ready) fetchFor(settled)
  }, [ready, settled])
  return h('input', { value: q, onChange: (event) => setQ(event.target.value) })
}

function Parent() {
  react.useHashParams(search, { adopt: true })
  return h(Child)
}

export const reactApps = {
  parent: h(StrictMode, null, h(Parent)),
  provider: h(StrictMode, null, h(react.HashParamsProvider, { adopt: [search] }, h(Child))),
}

const ChildBox = {
  setup() {
    const { ready, settled } = vue.useHashStatus(search)
    watchEffect(() => ready.value && fetchFor(settled.value.q), { flush: 'sync' })
    return vue.useHashParams(search, { debounce: 100 })
  },
  template: '<input v-model="q">',
}

export const vueApp = createSSRApp({
  components: { ChildBox },
  setup: () => vue.useHashParams(search, { adopt: true }),
  template: '<ChildBox />',
})
