import { readFileSync } from 'node:fs'
import { HashParamsProvider, useHashParam } from 'hpurl/react'
import { integer } from 'hpurl/schema'
import { memoryAdapter, take } from 'hpurl/store'
import { hashParamsPlugin, useHashParam as useVueParam } from 'hpurl/vue'
import { createElement as h } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'
import { createSSRApp } from 'vue'
import { renderToString as renderVue } from 'vue/server-renderer'

test.each(['react', 'next', 'react-router', 'tanstack-router'])(
  'a server component can import hpurl/%s',
  (name) => {
    expect(readFileSync(new URL(import.meta.resolve(`hpurl/${name}`)), 'utf8')).toMatch(/^['"]use client['"]/)
  },
)

test("on a server, one request's provider or plugin is nothing to the next", async () => {
  const Page = () => `${useHashParam('n', integer({ default: 0 }))[0]}`
  const adapter = memoryAdapter('#?n=7&token=T')
  const vueApp = () =>
    createSSRApp({ setup: () => ({ n: useVueParam('n', integer({ default: 0 })) }), template: '{{ n }}' })
  expect([
    renderToString(h(HashParamsProvider, { adapter }, h(Page))),
    await renderVue(vueApp().use(hashParamsPlugin(adapter))),
    renderToString(h(Page)),
    await renderVue(vueApp()),
    take('token'),
  ]).toEqual(['7', '7', '0', '0', null])
})
