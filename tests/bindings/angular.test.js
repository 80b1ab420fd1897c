import '@angular/compiler'
import { createEnvironmentInjector, isWritableSignal, runInInjectionContext } from '@angular/core'
import { injectHashParam, injectHashParams, provideHashParams } from 'hpurl/angular'
import { defineParams, integer, string } from 'hpurl/schema'
import { memoryAdapter } from 'hpurl/store'
import { expect, test } from 'vitest'

const view = defineParams({ q: string({ default: '' }), page: integer({ default: 1 }) })

function setUp(link) {
  const adapter = memoryAdapter(link)
  const injector = createEnvironmentInjector([provideHashParams({ adapter, adopt: [view] })])
  return { adapter, injector, params: runInInjectionContext(injector, () => injectHashParams(view)) }
}

test('an old link is adopted before the first read, and a set takes some of the values', async () => {
  const { adapter, params } = setUp('/p?q=owl#?page=x')
  expect([params(), params.issues()]).toMatchObject([{ q: 'owl', page: 1 }, [{ raw: 'x' }]])
  await params.set({ page: 2 })
  expect([adapter.read(), params.href(null), params.issues()]).toEqual(['/p#?page=2&q=owl', '/p', []])
})

test('one key is a writable signal, which settles when the address has it', async () => {
  const { adapter, injector, params } = setUp('/p')
  const page = injectHashParam('page', integer({ default: 1 }), { injector, history: 'push' })
  const written = page.update((last) => last + 1)
  expect([isWritableSignal(page), page.asReadonly()(), params().page, page.settled()]).toEqual([
    true,
    2,
    2,
    1,
  ])
  await written
  expect([page.settled(), page.href(3)]).toEqual([2, '/p#?page=3'])
  await expect(page.set(1.5)).rejects.toMatchObject({ code: 'INVALID_VALUE' })
  adapter.back()
  expect(page()).toBe(1)
})

test('a signal stops following with its injector', () => {
  const { adapter, injector, params } = setUp('/p')
  injector.destroy()
  adapter.visit('/p#?page=2')
  expect(params().page).toBe(1)
})
