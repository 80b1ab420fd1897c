<script setup>
import { followAnchors, take } from 'hpurl/store'
import { useHashParams, useHashStatus } from 'hpurl/vue'
import { getCurrentInstance, onMounted, onUnmounted, ref, watchEffect } from 'vue'
import { order, otherTab, search, sortBy, view } from './view.js'
import './style.css'

const { name } = defineProps(['name', 'away', 'loadedAt'])
defineEmits(['refresh'])
const locked = defineModel('locked')

const { q, tags } = useHashParams(view, { adopt: true })
const { page } = useHashParams(view, { history: 'push' })
const { ready, link } = useHashStatus(view)
const token = ref('')

onUnmounted(followAnchors())
onMounted(() => {
  token.value = take('token') ?? ''
})
watchEffect(() => ready.value && search(name, q.value))

const { page: firstPage } = useHashParams(view)
function clear() {
  q.value = tags.value = firstPage.value = null
}

const { q: laterQ } = useHashParams(view, { debounce: 200 })
const { sort } = useHashParams(order)
watchEffect(() => ready.value && sortBy(sort.value))

const { $router } = getCurrentInstance().appContext.config.globalProperties
const asks = ref(false)
const proceed = ref()
onUnmounted($router.beforeEach(() => !asks.value || new Promise((resolve) => (proceed.value = resolve))))
</script>

<template>
  <main :aria-busy="!ready">
    <header>
      <h1>{{ name }}</h1>
      <input id="q" v-model="q" aria-label="Search" />
      <button id="next" type="button" @click="page++">Next page</button>
      <button id="clear" type="button" @click="clear">Clear</button>
      <RouterLink id="last" :to="link({ page: 9 })">Last page</RouterLink>
      <RouterLink id="anchor" to="#notes">Notes</RouterLink>
      <RouterLink id="away" :to="away">Elsewhere</RouterLink>
      <button id="leave" type="button" @click="q = null; $router.push(away)">Start over elsewhere</button>
      <label><input id="lock" v-model="locked" type="checkbox" />Stay on this page</label>
      <button id="refresh" type="button" @click="$emit('refresh')">Refresh (loaded at {{ loadedAt }})</button>
      <button id="go" type="button" @click="$router.push(away)">Elsewhere, from code</button>
      <button id="later" type="button" @click="laterQ += '+'">Widen the search, after a pause</button>
      <RouterLink id="bare" :to="$route.path">Start over</RouterLink>
      <button id="reset" type="button" @click="$router.replace($route.path)">Start over, from code</button>
      <button id="tab" type="button" @click="$router.push({ query: { ...$route.query, tab: otherTab($route.query.tab) } })">Tab {{ $route.query.tab ?? 1 }}</button>
      <RouterLink id="tabs" :to="{ query: { tab: Number($route.query.tab ?? 1) + 1 } }">Next tab</RouterLink>
      <label><input id="ask" v-model="asks" type="checkbox" />Ask before leaving</label>
      <button v-if="proceed" id="proceed" type="button" @click="proceed(true)">Leave</button>
      <output id="state">{{ JSON.stringify({ q, page, tags }) }}</output>
      <output id="token">{{ token }}</output>
    </header>
    <section>Birds</section>
    <section id="notes">Notes</section>
  </main>
</template>
