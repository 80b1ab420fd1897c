import { hashParamsPlugin } from 'hpurl/vue'
import { createApp, h, ref } from 'vue'
import { createRouter, createWebHashHistory, createWebHistory, RouterView } from 'vue-router'
import Search from '../shared/Search.vue'
import { loadBirds, order } from '../shared/view.js'

// To try hash mode, add data-mode="hash" to <html>.
const isHashMode = document.documentElement.dataset.mode === 'hash'
const locked = ref(false)
const loadedAt = ref()

const page = (path, name, away) => ({
  path,
  component: {
    render: () =>
      h(Search, {
        name,
        away,
        loadedAt: loadedAt.value,
        locked: locked.value,
        'onUpdate:locked': (value) => (locked.value = value),
        onRefresh: () => router.replace({ ...router.currentRoute.value, force: true }),
      }),
  },
})

const router = createRouter({
  history: isHashMode ? createWebHashHistory() : createWebHistory(import.meta.env.BASE_URL),
  routes: [page('/', 'Home', isHashMode ? '/about?q=hawk' : '/about#?q=hawk'), page('/about', 'About', '/')],
  scrollBehavior: (to, _from, saved) => saved ?? (to.hash ? { el: to.hash } : { top: 0 }),
})
router.beforeEach(() => !locked.value)
router.beforeResolve(async () => {
  loadedAt.value = await loadBirds()
})

createApp(RouterView)
  .use(router)
  .use(hashParamsPlugin(router, { adopt: [order] }))
  .mount('#app')
