import { HashParamsProvider, useHashParam, useHashParams } from 'hpurl/react'
import { defineParams, integer, json, list, string } from 'hpurl/schema'
import { createStore } from 'hpurl/store'
import { createElement as h, useEffect } from 'react'
import { view } from './view.js'

const count = (name) => {
  globalThis.counts ??= {}
  counts[name] = (counts[name] ?? 0) + 1
}

function Inline() {
  const [{ tags, filter, n }, set] = useHashParams(
    defineParams({ tags: list(string(), { default: [] }), filter: json({ default: {} }), n: integer() }),
  )
  useEffect(() => count('effect'), [tags, filter, set])
  const add = () => {
    tags.push('x')
    set({ tags })
  }
  return h('button', { id: 'tags', type: 'button', onClick: add }, `${tags}:${n}`)
}

function OneKey() {
  const [page, setPage, { ready, issues }] = useHashParam('page', integer({ default: 1 }))
  count('oneKey')
  globalThis.setPage = setPage
  return h('output', null, `${page} ${ready} ${issues.map(({ raw }) => raw)}`)
}

const store = createStore(view)

function Links() {
  const [, , { link }] = useHashParam('page', integer())
  useHashParams(store)
  return [
    h('a', { key: 1, id: 'hook', href: link(9) }),
    h('a', { key: 2, id: 'store', href: store.link({ n: 9 }) }),
  ]
}

export const app = h(HashParamsProvider, null, h(Inline), h(OneKey), h(Links))
