'use client'

import { useHashParams } from 'hpurl/react'
import { followAnchors, take } from 'hpurl/store'
import { useEffect, useState } from 'react'
import { order, search, sortBy, view } from './view.js'
import './style.css'

/** The page of every React example. `Link` and `navigate` are the router's, and `here` is the bare page. */
export function Search({ name, Link, navigate, here, away, children }) {
  const [{ q, page, tags }, set, { ready, link }] = useHashParams(view, { adopt: true })
  const [{ sort }, , status] = useHashParams(order)
  const [token, setToken] = useState('')

  useEffect(() => followAnchors(), [])
  useEffect(() => {
    const taken = take('token')
    if (taken) setToken(taken)
  }, [])
  useEffect(() => {
    if (ready) search(name, q)
  }, [ready, name, q])
  useEffect(() => {
    if (status.ready) sortBy(sort)
  }, [status.ready, sort])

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
        <button id="go" type="button" onClick={() => navigate(away)}>
          Elsewhere, from code
        </button>
        <button id="later" type="button" onClick={() => set({ q: `${q}+` }, { debounce: 200 })}>
          Widen the search, after a pause
        </button>
        <Link id="bare" to={here}>
          Start over
        </Link>
        <button id="reset" type="button" onClick={() => navigate(here, { replace: true })}>
          Start over, from code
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

/** State that the router keeps in the search. */
export const Tabs = ({ tab, onToggle, children }) => (
  <>
    <button id="tab" type="button" onClick={onToggle}>{`Tab ${tab ?? 1}`}</button>
    {children}
  </>
)

/** A blocker that asks. `onProceed` is given while it waits for the answer. */
export const Prompt = ({ asks, onChange, onProceed }) => (
  <label>
    <input id="ask" type="checkbox" checked={asks} onChange={(event) => onChange(event.target.checked)} />
    Ask before leaving
    {asks && onProceed && (
      <button id="proceed" type="button" onClick={onProceed}>
        Leave
      </button>
    )}
  </label>
)

/** What goes in a form: one way to be refused, and one to be sent back. */
export const Submit = ({ error }) => (
  <>
    <button id="post" type="submit">
      Save
    </button>
    <button id="redirect" type="submit" name="redirect" value="yes">
      Save and return
    </button>
    <output id="result">{error}</output>
  </>
)
