import { createStore, vueRouterAdapter } from 'hpurl/store'
import { createApp } from 'vue'
import { createRouter, createWebHashHistory, createWebHistory } from 'vue-router'
import { view } from './view.js'

const routes = [{ path: '/:path(.*)', component: { template: '{{ $route.fullPath }}' } }]
const router = createRouter({
  history: location.search ? createWebHistory() : createWebHashHistory(),
  routes,
})
router.beforeEach(() => !window.blocked)
window.store = createStore(view, { adapter: vueRouterAdapter(router) })
window.go = (path) => router.push(path)
createApp({ template: '<RouterView />' }).use(router).mount('main')
