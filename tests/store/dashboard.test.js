import { defineParams, integer, string } from 'hpurl/schema'
import { createStore, memoryAdapter } from 'hpurl/store'
import { firstValueFrom, from, map } from 'rxjs'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

const table = defineParams(
  {
    q: string({ default: '' }),
    page: integer({ default: 1 }),
    size: integer({ default: 5, keepDefault: true }),
  },
  {
    migrate(params) {
      if (params.has('offset')) params.set('page', JSON.parse(params.get('offset')) / 5 + 1)
      params.delete('offset')
    },
  },
)

function setUp(link, options) {
  const adapter = memoryAdapter(link)
  const [orders, users] = ['o.', 'u.'].map((prefix) =>
    createStore(table.prefixed(prefix), { adapter, ...options }),
  )
  return { adapter, orders, users }
}

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

test('two tables make one write, and null clears only one of them', async () => {
  const { adapter, orders, users } = setUp('/p', { history: 'push' })
  await Promise.all([orders.set({ page: 2 }), users.set({ page: 5 })])
  expect(adapter.history).toEqual(['/p', '/p#?o.page=2&u.page=5'])
  expect([orders.link(null), users.href(null)]).toEqual(['/p#?u.page=5', '/p#?o.page=2'])
})

test('an old bookmark is read as it is, and converted by the first set', async () => {
  const { adapter, orders } = setUp('/p#?o.offset=10')
  expect([orders.get().page, adapter.read()]).toEqual([3, '/p#?o.offset=10'])
  orders.set({ page: 1 }, { debounce: 50 })
  expect(orders.get().page).toBe(1)
  await orders.set({ q: 'owl' })
  expect(adapter.read()).toBe('/p#?o.q=owl')
})

test("a migration that fails is among the store's issues", () => {
  expect(setUp('#?o.offset=x').orders.issues()).toMatchObject([
    { reason: expect.stringContaining('migrate') },
  ])
})

test('settled changes once for a debounced search, and follows Back at once', async () => {
  const { adapter, orders, users } = setUp('/p#?o.q=a', { debounce: 300, history: 'push' })
  const fetched = []
  orders.settled.subscribe(({ q }) => fetched.push(q))
  for (const q of ['o', 'ow', 'owl']) {
    orders.set({ q })
    await vi.advanceTimersByTimeAsync(200)
  }
  expect([orders.get().q, fetched]).toEqual(['owl', ['a']])
  await vi.advanceTimersByTimeAsync(100)
  await users.set({ page: 2 }, { debounce: 0 })
  expect(fetched).toEqual(['a', 'owl'])
  adapter.back()
  adapter.back()
  expect(fetched).toEqual(['a', 'owl', 'a'])
})

test("Svelte's bind: does not write a kept default that nobody set", async () => {
  const { adapter, orders } = setUp('/p')
  await orders.set(Object.assign(orders.get(), { q: 'owl' }))
  expect(adapter.read()).toBe('/p#?o.q=owl')
  await orders.set(orders.get())
  expect(adapter.read()).toBe('/p#?o.q=owl&o.size=5')
})

test('a store is an observable', async () => {
  const { orders } = setUp('/p')
  const seen = []
  const stops = [
    from(orders)
      .pipe(map(({ page }) => `rxjs ${page}`))
      .subscribe((line) => seen.push(line)),
    orders.subscribe({ next: ({ page }) => seen.push(`observer ${page}`) }),
  ]
  await orders.set({ page: 2 })
  for (const stop of stops) stop.unsubscribe()
  await orders.set({ page: 3 })
  expect(seen).toEqual(['rxjs 1', 'observer 1', 'rxjs 2', 'observer 2'])
  expect(await firstValueFrom(from(orders.settled))).toMatchObject({ page: 3 })
})

test("links are given anew when another view's keys change", async () => {
  const { orders, users } = setUp('/p')
  const seen = []
  orders.links.subscribe(({ link }) => seen.push(link({ page: 2 })))
  await users.set({ page: 5 })
  expect(seen).toEqual(['/p#?o.page=2', '/p#?u.page=5&o.page=2'])
})
