'use client'

import { useHashParams } from 'hpurl/react'
import { followAnchors, take } from 'hpurl/store'
import { useEffect, useState } from 'react'
import { search, view } from './view.js'
import './style.css'

/** The page of every React example. `Link` and `navigate` are the router's. */
export function Search({ name, Link, navigate, away, children }) {
  const [{ q, page, tags }, set, { ready, link }] = useHashParams(view, { adopt: true })
  const [token, setToken] = useState('')

  useEffect(() => followAnchors(), [])
  useEffect(() => {
    const taken = take('token')
    if (taken) setToken(taken)
  }, [])
  useEffect(() => {
    if (ready) search(name, q)
  }, [ready, name, q])

  function leave() {
    set({ q: null })
    navigate(away)
  }

  return (
    <main aria-busy={!ready}>
      <header>
        <h1>{name}</h1>
        <input id="q" aria-label="Search" value={q} onChange={(event) => set({ q: event.target.value })} />
        <button id="next" type="button" onClick={() => set({ page: page + 1 }, { history: 'push' })}>
          Next page
        </button>
        <button id="clear" type="button" onClick={() => set({ q: null, page: null, tags: null })}>
          Clear
        </button>
        <Link id="last" to={link({ page: 9 })}>
          Last page
        </Link>
        <Link id="anchor" to="#notes">
          Notes
        </Link>
        <Link id="away" to={away}>
          Elsewhere
        </Link>
        <button id="leave" type="button" onClick={leave}>
          Start over elsewhere
        </button>
        {children}
        <output id="state">{JSON.stringify({ q, page, tags })}</output>
        <output id="token">{token}</output>
      </header>
      <section>Birds</section>
      <section id="notes">Notes</section>
    </main>
  )
}

export const Lock = ({ locked, onChange }) => (
  <label>
    <input id="lock" type="checkbox" checked={locked} onChange={(event) => onChange(event.target.checked)} />
    Stay on this page
  </label>
)

export const Refresh = ({ loadedAt, onClick }) => (
  <button id="refresh" type="button" onClick={onClick}>{`Refresh (loaded at ${loadedAt})`}</button>
)
