import { packed } from 'hpurl/pack'
import { useHashParams, useSignedParams } from 'hpurl/react'
import { defineParams, integer, list, string } from 'hpurl/schema'
import { generateKeyPair, sign, verify } from 'hpurl/sign'
import {
  bindForm,
  createSignedStore,
  createStore,
  followAnchors,
  memoryAdapter,
  take,
  takeLink,
} from 'hpurl/store'
import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'

const view = defineParams({
  q: string({ default: '' }),
  n: integer({ default: 0 }),
  tags: list(string(), { default: [] }),
})

function setUp(link = '/p', { through = {}, of = view, ...options } = {}) {
  const memory = memoryAdapter(link)
  const write = vi.fn(through.write ? (...args) => through.write(memory, ...args) : memory.write)
  const adapter = { ...memory, interval: through.interval ?? 0, write }
  return { adapter, write, store: createStore(of, { adapter, ...options }) }
}

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

test('state changes at once, and sets in one tick make one write', async () => {
  const { store, adapter } = setUp('/p?s=1#top?foreign=%7e', { history: 'push' })
  store.set({ q: 'owl' })
  const written = store.set(({ n }) => ({ n: n + 1 }))
  expect([store.get(), store.link({ n: 5 })]).toEqual([
    { q: 'owl', n: 1, tags: [] },
    '/p?s=1#top?foreign=%7e&q=owl&n=5',
  ])
  expect(await written).toBe(true)
  await store.reset({ history: 'replace' })
  expect(adapter.history).toEqual(['/p?s=1#top?foreign=%7e', '/p?s=1#top?foreign=%7e'])
})

test("null clears all of the view's keys, and no other", async () => {
  const { store, adapter } = setUp('/p#?q=owl&other=1&n=2')
  await store.set(null)
  expect(adapter.read()).toBe('/p#?other=1')
})

test('codecs without a view, and a form that was not found, are named', () => {
  expect(() => createStore({ q: string() })).toThrow('defineParams')
  expect(() => bindForm(null, setUp().store)).toThrow('takes a <form>, and got null')
})

test('listeners run only on a change, and values keep their identity', async () => {
  const { store, adapter, write } = setUp('#?tags=a')
  const listener = vi.fn()
  const stop = store.subscribe(listener)
  const { tags } = store.get()
  await store.set({ tags: ['a'] }, { history: 'push' })
  adapter.visit('#other?tags=%61&n=0&x=1')
  expect([listener.mock.calls.length, write.mock.calls.length]).toEqual([1, 0])
  await store.set({ n: 1 })
  stop()
  await store.set({ n: 2 })
  expect(listener).toHaveBeenCalledTimes(2)
  expect(store.get().tags).toBe(tags)
})

test('stores on one adapter share a write, and see each other at once', async () => {
  const { store, adapter, write } = setUp()
  const second = createStore(defineParams({ z: string(), n: string() }), { adapter })
  store.set({ n: 4 })
  expect(second.get().n).toBe('4')
  await second.set({ z: 'x' })
  expect(write.mock.calls).toEqual([['/p#?n=4&z=x', 'replace']])
})

test('a move cancels a pending write, and a foreign replace does not', async () => {
  const { store, adapter } = setUp('/p#?n=1', { debounce: 100 })
  adapter.visit('/p#?n=2')
  const cancelled = store.set({ q: 'owl' })
  adapter.back()
  expect([store.get().q, await cancelled]).toEqual(['', false])
  store.set({ q: 'wren' })
  adapter.write('/p#?n=1&x=9', 'replace')
  await vi.runAllTimersAsync()
  expect(adapter.history).toEqual(['/p#?n=1&x=9&q=wren', '/p#?n=2'])
})

test('writes are throttled, and the last value arrives', async () => {
  const { store, adapter, write } = setUp('/p', { through: { interval: 120 } })
  for (let n = 1; n <= 1000; n++) {
    store.set({ n })
    await vi.advanceTimersByTimeAsync(10)
  }
  await vi.runAllTimersAsync()
  expect(adapter.read()).toBe('/p#?n=1000')
  expect(write.mock.calls.length).toBeLessThan(100)
})

test('debounce waits for a pause, but not for one after a plain set', async () => {
  const { store, write } = setUp('/p', { debounce: 100 })
  for (const q of ['o', 'ow', 'owl']) {
    store.set({ q })
    await vi.advanceTimersByTimeAsync(90)
  }
  expect(write).not.toHaveBeenCalled()
  const plain = store.set({ n: 1 }, { debounce: 0 })
  store.set({ q: 'owls' })
  await plain
  expect(write.mock.calls).toEqual([['/p#?q=owls&n=1', 'replace']])
})

test('a dropped write is tried again, and a refused one is undone', async () => {
  const answers = [
    () => false,
    (memory, ...args) => memory.write(...args),
    () => Promise.reject(new Error('no')),
  ]
  const { store, adapter } = setUp('/p', { through: { write: (...args) => answers.shift()(...args) } })
  store.set({ n: 1 }, { history: 'push' })
  await vi.runAllTimersAsync()
  await expect(store.set({ n: 2 })).rejects.toThrow('no')
  expect([adapter.history, store.get().n]).toEqual([['/p', '/p#?n=1'], 1])
})

test('a set during a slow write follows it, with its own history mode', async () => {
  const slowly = (memory, ...args) =>
    new Promise((resolve) => setTimeout(() => resolve(memory.write(...args)), 50))
  const { store, adapter } = setUp('/p', { through: { write: slowly } })
  store.set({ n: 1, q: 'a' }, { history: 'push' })
  await vi.advanceTimersByTimeAsync(10)
  store.set({ n: 2 })
  await vi.runAllTimersAsync()
  expect(adapter.history).toEqual(['/p', '/p#?n=2&q=a'])
})

test('a bad value or a link past the limit changes nothing', async () => {
  const { store, write } = setUp('/p#?n=1')
  expect(await codeOf(store.set({ q: 'x', n: 1.5 }))).toBe('INVALID_VALUE')
  expect(await codeOf(store.set({ q: 'x'.repeat(1e6) }))).toBe('TOO_LARGE')
  expect([store.get(), write.mock.calls]).toEqual([{ q: '', n: 1, tags: [] }, []])
})

test('a packed value is compressed once a write', async () => {
  const param = packed()
  const compress = vi.spyOn(param, 'write')
  const of = defineParams({ doc: param })
  const { store, adapter } = setUp('/p', { of, debounce: 100 })
  store.subscribe(() => {})
  const drafts = Array.from({ length: 50 }, (_, n) => ({ code: 'x'.repeat(n) }))
  for (const doc of drafts) store.set({ doc })
  await vi.runAllTimersAsync()
  expect(compress).toHaveBeenCalledTimes(1)
  expect(store.get().doc).toBe(drafts.at(-1))
  expect(of.read(adapter.read()).doc).toEqual(drafts.at(-1))
  expect(await codeOf(store.set({ doc: new Map() }))).toBe('INVALID_VALUE')
})

test("Svelte's way to write, assigning to the values and setting them, leaves the defaults whole", async () => {
  const { store, adapter } = setUp()
  let shown
  store.subscribe((values) => {
    shown = values
  })
  const bound = shown
  bound.q = 'owl'
  await store.set(bound)
  expect([shown === bound, shown.q, adapter.read()]).toEqual([false, 'owl', '/p#?q=owl'])
  await store.reset()
  expect([shown.q, adapter.read()]).toEqual(['', '/p'])
})

test('a default that is changed in place is written, and comes back clean', async () => {
  const { store, adapter } = setUp()
  const { tags } = store.get()
  tags.push('x')
  await store.set({ tags })
  expect(adapter.read()).toBe('/p#?tags=x')
  await store.set({ tags: null })
  expect([adapter.read(), store.get().tags]).toEqual(['/p', []])
})

test('a write removes an alias, and issues name what could not be read', async () => {
  const of = defineParams({ page: integer({ default: 1, aliases: ['p'] }), n: integer() })
  const { store, adapter } = setUp('/p#?p=3&n=x', { of })
  expect([store.get().page, store.issues()]).toEqual([3, [expect.objectContaining({ key: 'n', raw: 'x' })]])
  const written = store.set({ page: 1, n: null })
  expect([store.get().page, store.issues()]).toEqual([1, []])
  await written
  expect(adapter.read()).toBe('/p')
})

test.each([
  ['/p?q=owl&lang=fi#top', '/p?lang=fi#top?q=owl'],
  ['/p#q=owl', '/p#?q=owl'],
])('adopt moves %s by replace, before the first read', (old, moved) => {
  const { store, adapter } = setUp(old, { adopt: true, history: 'push' })
  expect([store.get().q, adapter.history]).toEqual(['owl', [moved]])
})

test('take removes at once, and never by a push', () => {
  const { store, adapter } = setUp('/p#top?token=T&n=1')
  store.set({ n: 2 }, { history: 'push' })
  expect([take('token', { adapter }), take('token', { adapter }), adapter.history]).toEqual([
    'T',
    null,
    ['/p#top?n=2'],
  ])
  expect([takeLink({ adapter }), adapter.history]).toEqual(['/p#top?n=2', ['/p#top']])
})

test('on a server there are defaults, and no state to leak between requests', async () => {
  const store = createStore(view)
  followAnchors()()
  expect([await codeOf(store.set({ n: 1 })), store.get().n]).toEqual(['UNAVAILABLE', 0])
  store.get().tags.push('x')
  expect(store.get().tags).toEqual([])
  const Count = (options) => `${useHashParams(view, options)[0].n}`
  expect(renderToString(createElement(Count))).toBe('0')
  expect(renderToString(createElement(Count, { adapter: memoryAdapter('#?n=7') }))).toBe('7')
})

describe('signed state', async () => {
  const { privateKey, publicKey } = await generateKeyPair()
  const linkFor = (n, options) => sign(`https://a.example/#?n=${n}`, privateKey, options)

  function watchSigned(link, check = (candidate) => verify(candidate, publicKey)) {
    const adapter = memoryAdapter(link)
    const store = createSignedStore(view, check, { adapter })
    const seen = []
    store.subscribe(({ status, values, error }) => seen.push(values?.n ?? error?.code ?? status))
    return { adapter, seen, store }
  }

  test('values show only while the link verifies', async () => {
    const { adapter, seen, store } = watchSigned(await linkFor(1, { expiresIn: 60 }))
    await vi.advanceTimersByTimeAsync(61_000)
    adapter.visit((await linkFor(2)).replace('n=2', 'n=3'))
    await vi.runAllTimersAsync()
    expect(seen).toEqual(['pending', 1, 'pending', 'EXPIRED', 'pending', 'BAD_SIGNATURE'])
    expect(renderToString(createElement(() => useSignedParams(store).status))).toBe('pending')
  })

  test('a slow earlier check never overrides a later one', async () => {
    const delays = [500, 10]
    const slow = (link) =>
      new Promise((resolve) => setTimeout(resolve, delays.shift())).then(() => verify(link, publicKey))
    const { adapter, seen } = watchSigned(await linkFor(1), slow)
    adapter.visit(await linkFor(2))
    await vi.runAllTimersAsync()
    expect(seen).toEqual(['pending', 2])
  })

  test('a check that returns no result fails', async () => {
    const { seen } = watchSigned('#?n=1', (link) => link)
    await vi.runAllTimersAsync()
    expect(seen).toEqual(['pending', 'INVALID_OPTION'])
  })
})
