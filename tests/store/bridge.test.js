import fc from 'fast-check'
import { parse, update } from 'hpurl'
import { defineParams, string } from 'hpurl/schema'
import { createStore } from 'hpurl/store'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createBridge } from '../../dist/store/adapters/bridge/bridge.js'
import { mountBridge } from '../../dist/store/adapters/mount-router.js'
import { createPage } from '../../dist/store/adapters/page.js'
import { clock, createRouter, createTab } from './model-tab.js'

const HOME = 'https://a.example/p'
const view = defineParams({ a: string(), b: string() })
const pass = (time) => vi.advanceTimersByTimeAsync(time)
const withoutFragment = (link) => link.split('#')[0]

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function openApp(link, { limit, ...kind } = {}) {
  const tab = createTab(link, limit)
  const page = createPage(tab)
  const router = createRouter(tab, kind)
  const app = { tab, router, store: createStore(view, { adapter: page }) }
  let unmount
  app.mount = () => {
    unmount?.()
    app.bridge = createBridge(clock, tab, router)
    unmount = mountBridge(page, app.bridge)
    return app
  }
  return app
}

const delay = fc.constantFrom(0, 1, 50, 400)
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      does: fc.constant('set'),
      key: fc.constantFrom('a', 'b'),
      debounce: fc.constantFrom(0, 0, 300),
      history: fc.constantFrom('replace', 'replace', 'push'),
    }),
  },
  { weight: 3, arbitrary: fc.record({ does: fc.constant('wait'), delay }) },
  {
    weight: 3,
    arbitrary: fc.record({ does: fc.constantFrom('post', 'search', 'link', 'bare', 'leave'), delay }),
  },
  { weight: 3, arbitrary: fc.record({ does: fc.constantFrom('back', 'refresh', 'block', 'mount') }) },
)

/** Plays the steps, and keeps beside them the values that a user would expect. */
async function play(kind, steps) {
  vi.clearAllTimers()
  const app = openApp(`${HOME}#?a=0`, kind)
  const { tab, router, store } = app
  const answers = []
  const left = []
  let expected = { a: '0' }
  let setSince = {}
  let count = 0
  let shown
  store.subscribe((values) => (shown = values))

  /** `then` gives the values after the navigation. The entry that is left has to keep those before it. */
  function navigate(link, options, then) {
    setSince = {}
    const onArrival = () => {
      if (options.mode !== 'replace') left.push([parse(tab.entries.at(-2).link), expected])
      expected = then()
      router.hasResult = options.mode === 'replace'
    }
    router.go(link, { ...options, onArrival })
  }

  const here = () => withoutFragment(router.copy)
  const actions = {
    set({ key, debounce, history }) {
      const change = { [key]: String(++count) }
      answers.push(store.set(change, { debounce, history }))
      expected = { ...expected, ...change }
      Object.assign(setSince, change)
    },
    wait: ({ delay }) => pass(delay),
    post({ delay }) {
      tab.submit()
      navigate(here(), { delay, mode: 'replace' }, () => expected)
    },
    search: ({ delay }) =>
      navigate(`${here().split('?')[0]}?tab=${++count}`, { delay, cause: 'search' }, () => expected),
    link({ delay }) {
      const values = { b: String(++count) }
      const link = update(here(), values)
      tab.click(link)
      navigate(link, { delay }, () => ({ ...values, ...setSince }))
    },
    bare: ({ delay }) => navigate(here(), { delay, cause: 'link' }, () => ({ ...setSince })),
    leave: ({ delay }) => navigate(`${HOME}${++count}#?a=0`, { delay, cause: 'link' }, () => ({ a: '0' })),
    back() {
      if (!tab.canGoBack()) return
      tab.back()
      router.followBack()
      expected = { ...parse(tab.address()) }
    },
    refresh: () => router.isBusy() || router.refresh(),
    block: () => (router.isBlocking = !router.isBlocking),
    mount: () => router.isMoving() || app.mount(),
  }

  for (const each of steps) {
    // Only sets come before a provider has mounted.
    if (!app.bridge && !['set', 'wait'].includes(each.does)) app.mount()
    await actions[each.does](each)
    await pass(0)
    expect(store.get()).toEqual(expected)
  }
  if (!app.bridge) app.mount()
  await vi.runAllTimersAsync()
  Object.assign(router, { isBlocking: false, hasResult: false })
  if (app.bridge.state().name === 'refused') actions.set({ key: 'a' })
  router.notify()
  await vi.runAllTimersAsync()
  await Promise.all(answers)

  expect([parse(tab.address()), store.get(), shown]).toEqual([expected, expected, expected])
  expect([router.copy, app.bridge.state().name]).toEqual([tab.address(), 'in-step'])
  for (const [found, wanted] of left) expect(found).toEqual(wanted)
  expect([router.harm, tab.refusals]).toEqual([[], 0])
}

test.each([
  ['a router that follows at once', {}],
  ['a router that makes two calls for one write', { callsPerWrite: 2 }],
  ['a router that pushes its stale copy on a refresh', { echoesByPush: true }],
  ['a router that follows late', { lag: 20 }],
])('under %s, the address, the router and the store agree, and no set is lost', (_, kind) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => play(kind, steps)),
    { numRuns: Number(process.env.HPURL_MODEL_RUNS ?? 120) },
  ),
)

test('a Back that a blocker undoes keeps what was typed, in its own entry alone', async () => {
  const { tab, store } = openApp(HOME).mount()
  await Promise.all([store.set({ a: '1' }, { history: 'push' }), pass(200)])
  store.set({ b: 'typed' }, { debounce: 300 })
  tab.back()
  await pass(10)
  expect(store.get()).toEqual({})
  tab.go(1)
  await pass(400)
  expect(tab.entries.map(({ link }) => link)).toEqual([HOME, `${HOME}#?a=1&b=typed`])
  await Promise.all([store.set({ b: null }), pass(200)])
  tab.back()
  tab.go(1)
  await pass(400)
  expect(tab.address()).toBe(`${HOME}#?a=1`)
})

test('the states have their names', async () => {
  const { bridge, router, store } = openApp(HOME, { lag: 20 }).mount()
  const seen = []
  const after = async (time) => seen.push(await pass(time).then(() => bridge.state().name))
  store.set({ a: '1' })
  await after(10)
  await after(200)
  router.hasResult = true
  store.set({ a: '2' })
  await after(200)
  router.hasResult = false
  router.notify()
  await after(10)
  await pass(200)
  router.isBlocking = true
  store.set({ a: '3' })
  await after(200)
  expect(seen).toEqual(['writing', 'in-step', 'ahead', 'telling', 'refused'])
})

test.each([
  [1, 10_000, 0],
  [2, 10_000, 0],
  [2, 30_000, 0],
  [2, 10_000, 200],
])(
  'steady typing stays within the limit: %i calls a write, 100 in %i ms, and one of the app every %i ms',
  async (callsPerWrite, period, gap) => {
    const { tab, router, store } = openApp(HOME, { callsPerWrite, limit: { calls: 100, period } }).mount()
    const timer = gap && setInterval(router.refresh, gap)
    for (let n = 1; n <= 1200; n++) {
      store.set({ a: String(n) })
      await pass(30)
    }
    await pass(2000)
    clearInterval(timer)
    expect([tab.address(), tab.refusals]).toEqual([`${HOME}#?a=1200`, 0])
    expect(tab.calls.length).toBeGreaterThan(36_000 / (period / 50))
  },
)

test('after a flood of calls a set waits, and no error reaches the app', async () => {
  const { tab, router, store } = openApp(HOME).mount()
  for (let n = 0; n < 150; n++) router.refresh()
  const written = store.set({ a: '1' })
  await pass(15_000)
  expect([await written, tab.address(), router.copy]).toEqual([true, `${HOME}#?a=1`, `${HOME}#?a=1`])
})

test('a debounced set that is made during a slow write still waits for its pause', async () => {
  const { tab, store } = openApp(HOME, { lag: 20 }).mount()
  store.set({ a: '1' })
  await pass(10)
  store.set({ b: '2' }, { debounce: 500 })
  await pass(490)
  expect(tab.address()).toBe(`${HOME}#?a=1`)
  await pass(50)
  expect(tab.address()).toBe(`${HOME}#?a=1&b=2`)
})
