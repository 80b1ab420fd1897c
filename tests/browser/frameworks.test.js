import { readFileSync } from 'node:fs'
import { sign } from 'hpurl/sign'
import { renderToString as renderReact } from 'react-dom/server'
import { compile } from 'svelte/compiler'
import { describe, expect, test } from 'vitest'
import { renderToString as renderVue } from 'vue/server-renderer'
import { buildSite, serve } from '../../scripts/site.js'
import { closedAfterAll, htmlPage, inBrowsers, PAGES } from '../support/browser.js'
import { vectors } from '../support/vectors.js'
import * as adopting from './pages/adopting-apps.js'
import { app as hooksApp } from './pages/hooks-app.js'
import { app as reactApp } from './pages/react-app.js'
import { app as vueApp } from './pages/vue-app.js'

const svelte = {
  name: 'svelte',
  setup: (build) =>
    build.onLoad({ filter: /\.svelte$/ }, ({ path }) => ({
      contents: compile(readFileSync(path, 'utf8'), {}).js.code,
    })),
}
const ROUTERS = ['react-router', 'hash-router', 'vue-router']
const flags = {
  __VUE_OPTIONS_API__: 'true',
  __VUE_PROD_DEVTOOLS__: 'false',
  __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'true',
}
const bundle = ['react', 'vue', 'svelte', 'hooks', 'adopting', 'early-subscriber', ...ROUTERS].map(
  (name) => `${name}.js`,
)
const files = await buildSite(PAGES, {
  bundle,
  plugins: [svelte],
  define: flags,
  alias: { vue: 'vue/dist/vue.esm-bundler.js' },
})
const older = await buildSite(PAGES, {
  bundle: ['react.js'],
  alias: { react: 'react-18', 'react-dom': 'react-dom-18' },
})
files['react-18.js'] = older['react.js']

const rendered = {
  react: renderReact(reactApp),
  'react-18': renderReact(reactApp),
  vue: await renderVue(vueApp),
  svelte: '',
}
files['hooks.html'] = htmlPage(`<main>${renderReact(hooksApp)}</main>`, 'hooks.js')
for (const name of [...Object.keys(rendered), ...ROUTERS, 'early-subscriber'])
  files[`${name}.html`] = htmlPage(`<main>${rendered[name] ?? ''}</main>`, `${name}.js`)
const ADOPTING = {
  parent: renderReact(adopting.reactApps.parent),
  provider: renderReact(adopting.reactApps.provider),
  client: '',
  vue: await renderVue(adopting.vueApp),
  svelte: '',
}
for (const [app, html] of Object.entries(ADOPTING))
  files[`adopting-${app}.html`] = htmlPage(`<main data-app="${app}">${html}</main>`, 'adopting.js')
const { url } = closedAfterAll(await serve(files))

inBrowsers((tab) => {
  describe.each(Object.keys(rendered))('%s', (name) => {
    test('it starts from the address, keeps the caret, and renders only what changed', async () => {
      await tab.page.goto(`${url}${name}.html#?q=ad&n=1`)
      await tab.text('button').toBe('1')
      await tab.text('output').toBe('failed')
      if (name.startsWith('react'))
        expect(await tab.run(() => version)).toMatch(name === 'react' ? /^19/ : /^18/)
      const renders = await tab.run(() => window.counterRenders)
      await tab.page.focus('input')
      await tab.run(() => document.querySelector('input').setSelectionRange(1, 1))
      await tab.page.keyboard.type('bc')
      await tab.hash().toBe('#?q=abcd&n=1')
      expect(await tab.run(() => window.counterRenders)).toBe(renders)
      await tab.page.click('button')
      await tab.hash().toBe('#?q=abcd&n=2')
      await tab.run(() => history.back())
      await tab.text('button').toBe('1')
    })

    test('signed values show only while the link verifies', async () => {
      await tab.page.goto(await sign(`${url}${name}.html#?n=7`, vectors.values.keyFile.privateKey))
      await tab.text('output').toBe('7')
      await tab.page.click('button')
      await tab.text('output').toBe('failed')
    })
  })

  test.each(Object.keys(ADOPTING))(
    '%s: a child first reads the adopted value, and typing settles once',
    async (app) => {
      await tab.page.goto(`${url}adopting-${app}.html?o.q=old`)
      await tab.until(() => [location.search + location.hash, window.fetched]).toEqual(['#?o.q=old', ['old']])
      const whileTyping = await tab.run(async () => {
        const input = document.querySelector('input')
        for (const text of ['o', 'ow', 'owl']) {
          Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, text)
          input.dispatchEvent(new Event('input', { bubbles: true }))
          // Lets the framework render, without letting a timer run.
          for (let turn = 0; turn < 10; turn++) await null
        }
        return [input.value, ...fetched]
      })
      expect(whileTyping).toEqual(['owl', 'old'])
      await tab.until(() => [location.hash, fetched]).toEqual(['#?o.q=owl', ['old', 'owl']])
    },
  )

  describe('React hooks', () => {
    const href = (id) => tab.until((name) => document.getElementById(name).getAttribute('href'), id)

    test('a view defined in a component keeps its values and its setter, and its default is its own', async () => {
      await tab.page.goto(`${url}hooks.html#?n=1`)
      await tab.text('#tags').toBe(':1')
      await tab.run(() => location.assign('#?n=2'))
      await tab.text('#tags').toBe(':2')
      expect(await tab.run(() => counts.effect)).toBe(1)
      await tab.page.click('#tags')
      await tab.hash().toBe('#?n=2&tags=x')
      await tab.text('#tags').toBe('x:2')
      await tab.run(() => location.assign('#?n=3'))
      await tab.text('#tags').toBe(':3')
    })

    test('one key has a status, renders for that key alone, and is cleared by null', async () => {
      expect(files['hooks.html']).toContain('<output>1 false </output>')
      await tab.page.goto(`${url}hooks.html#?page=2abc`)
      await tab.text('output').toBe('1 true 2abc')
      await tab.run(() => setPage((page) => page + 1))
      await tab.text('output').toBe('2 true ')
      const renders = await tab.run(() => counts.oneKey)
      await tab.page.click('#tags')
      await tab.hash().toBe('#?page=2&tags=x')
      expect(await tab.run(() => counts.oneKey)).toBe(renders)
      await tab.run(() => setPage(null))
      await tab.hash().toBe('#?tags=x')
    })

    test("links hydrate cleanly, and keep other views' keys", async () => {
      await tab.page.goto(`${url}hooks.html#?q=owl`)
      await href('hook').toBe('#?q=owl&page=9')
      await href('store').toBe(`${url}hooks.html#?q=owl&n=9`)
      await tab.page.click('#tags')
      await href('hook').toBe('#?q=owl&tags=x&page=9')
    })
  })

  test('a store that subscribes early does not keep React Router from its first page', async () => {
    await tab.page.goto(`${url}early-subscriber.html`)
    await tab.text('main').toBe('page')
  })

  test.each(['react-router', 'vue-router'])('the adapter for %s serves history mode too', async (name) => {
    await tab.page.goto(`${url}${name}.html?history#top?n=1`)
    await tab.text('main').toContain('?history')
    await tab.run(() => store.set({ q: 'a&b' }, { history: 'push' }))
    await tab.hash().toBe('#top?n=1&q=a%26b')
    await tab.run(() => go('/other'))
    await tab.text('main').toBe('/other')
    await tab.back()
    await tab.until(() => [location.search, store.get()]).toEqual(['?history', { n: 1, q: 'a&b' }])
  })

  describe.each(ROUTERS)('%s', (name) => {
    test('the router sees each write, and a write survives leaving the route', async () => {
      await tab.page.goto(`${url}${name}.html`)
      await tab.text('main').toBe('/')
      await tab.run(() => store.set({ n: 4, q: 'a b/é&-' }))
      await tab.text('main').toMatch(/^\/\?n=4&q=a/)
      await tab.run(() => store.set({ q: '' }, { history: 'push' }))
      await tab.text('main').toBe('/?n=4')
      await tab.run(() => {
        store.set({ q: 'late' }, { debounce: 200 })
        return go('/other?n=1')
      })
      await tab.settle()
      await tab.hash().toBe('#/other?n=1')
      await tab.run(() => history.back())
      await tab.text('main').toBe('/?n=4')
      await tab.run(() => history.back())
      await tab.until(() => store.get()).toEqual({ n: 4, q: 'a b/é&-' })
    })
  })

  test.each(['react-router', 'vue-router'])('a write that %s blocks is undone', async (name) => {
    await tab.page.goto(`${url}${name}.html#/a?n=1`)
    await tab.text('main').toBe('/a?n=1')
    await tab.settle()
    const outcome = await tab.run(async () => {
      window.blocked = true
      return [await store.set({ n: 2 }).catch((error) => error.code), store.get().n]
    })
    expect(outcome).toEqual(['WRITE_REFUSED', 1])
  })
})
