// What the bindings' `internals` files take for granted, in the routers that run in Node. When an upgrade fails
// here, the failure names the assumption. Next's and SvelteKit's need a browser, and are in their own test files.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { workspace } from './install.js'

const load = (app, name) => createRequire(join(workspace(), app, 'package.json'))(name)

test("React Router's data router is in a context, and shows its state and its calls", async () => {
  const { createMemoryRouter, UNSAFE_DataRouterContext } = load('react-router', 'react-router')
  expect(UNSAFE_DataRouterContext.Provider).toBeDefined()
  const router = createMemoryRouter([{ path: '/', action: () => ({ error: 'Taken' }) }])
  const states = []
  router.subscribe((state) => states.push(state))

  await router.navigate('/', { formMethod: 'post', formData: new FormData() })
  expect(states[0].navigation).toMatchObject({ state: 'submitting', formMethod: 'POST' })
  expect(router.state).toMatchObject({
    revalidation: 'idle',
    actionData: { 0: { error: 'Taken' } },
    errors: null,
  })

  const shouldBlock = vi.fn(() => true)
  router.getBlocker('key', shouldBlock)
  router.navigate('/about')
  expect(shouldBlock).toHaveBeenCalledWith(expect.objectContaining({ historyAction: 'PUSH' }))
  expect(router.state.blockers.get('key').state).toBe('blocked')
})

test("TanStack Router's `commitLocation` gives its history a link as it is spelled", () => {
  const { createMemoryHistory, createRootRoute, createRouter } = load(
    'tanstack-router',
    '@tanstack/react-router',
  )
  const router = createRouter({
    routeTree: createRootRoute(),
    history: createMemoryHistory(),
    isServer: false,
    origin: 'http://localhost',
  })
  const href = '/#?tag=a&tag=b%26'
  expect(router.latestLocation.pathname).toBe('/')
  router.history.subscribe(() => {})
  router.commitLocation({ ...router.latestLocation, href, publicHref: href, ignoreBlocker: true })
  router.history.flush()
  expect(router.history.location.href).toBe(href)
})

test("Vue Router's `currentRoute` can be assigned, and the next navigation starts from it", async () => {
  const { createMemoryHistory, createRouter } = load('vue-router', 'vue-router')
  const router = createRouter({
    history: createMemoryHistory(),
    routes: [{ path: '/:name?', component: {} }],
  })
  await router.push('/')
  router.currentRoute.value = { ...router.currentRoute.value, fullPath: '/#?q=owl', hash: '#?q=owl' }
  const left = []
  router.afterEach((_, from) => left.push(from.fullPath))
  await router.push('/about')
  expect(left).toEqual(['/#?q=owl'])
})
