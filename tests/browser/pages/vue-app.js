import { useHashParams, useSignedParams } from 'hpurl/vue'
import { createSSRApp } from 'vue'
import { counter, search, signed } from './view.js'

const Search = { setup: () => useHashParams(search), template: '<input v-model="q">' }
const Counter = {
  setup: () => useHashParams(counter, { history: 'push' }),
  updated() {
    globalThis.counterRenders = (globalThis.counterRenders ?? 0) + 1
  },
  template: '<button @click="n++">{{ n }}</button>',
}

export const app = createSSRApp({
  components: { SearchBox: Search, Counter },
  setup: () => ({ state: useSignedParams(signed) }),
  template: '<SearchBox /><Counter /><output>{{ state.values?.n ?? state.status }}</output>',
})
