import {
  A,
  action,
  createAsync,
  query,
  redirect,
  revalidate,
  useBeforeLeave,
  useNavigate,
  useSearchParams,
  useSubmission,
} from '@solidjs/router'
import { string } from 'hpurl/schema'
import { createHashParam, createHashParams } from 'hpurl/solid'
import { followAnchors, take } from 'hpurl/store'
import { createEffect, createSignal, onCleanup, onMount, Show } from 'solid-js'
import { loadBirds, order, otherTab, saveBird, search, sortBy, view } from '../shared/view.js'
import '../shared/style.css'

const birds = query((_page) => loadBirds(), 'birds')

const save = action(async (form) => {
  const result = await saveBird()
  return form.has('redirect') ? redirect('/') : result
}, 'save')

export function Search(props) {
  const [params, set, { ready, link }] = createHashParams(view)
  const [q, setQ] = createHashParam('q', string({ default: '' }))
  const [token, setToken] = createSignal('')
  const [locked, setLocked] = createSignal(false)
  const loadedAt = createAsync(() => birds(props.name))
  const [asks, setAsks] = createSignal(false)
  const [blocked, setBlocked] = createSignal()
  const [sorting] = createHashParams(order)
  const [searchParams, setSearchParams] = useSearchParams()
  const saving = useSubmission(save)
  const navigate = useNavigate()

  onCleanup(followAnchors())
  onMount(() => setToken(take('token') ?? ''))
  createEffect(() => ready() && search(props.name, q()))
  createEffect(() => ready() && sortBy(sorting.sort))
  useBeforeLeave((event) => {
    if (locked() || asks()) event.preventDefault()
    if (asks()) setBlocked(event)
  })

  function leave() {
    setQ(null)
    navigate(props.away)
  }

  return (
    <main aria-busy={String(!ready())}>
      <header>
        <h1>{props.name}</h1>
        <input id="q" aria-label="Search" value={q()} onInput={(event) => setQ(event.target.value)} />
        <button id="next" type="button" onClick={() => set({ page: params.page + 1 }, { history: 'push' })}>
          Next page
        </button>
        <button id="clear" type="button" onClick={() => set(null)}>
          Clear
        </button>
        <A id="last" href={link({ page: 9 })}>
          Last page
        </A>
        <A id="anchor" href="#notes">
          Notes
        </A>
        <A id="away" href={props.away}>
          Elsewhere
        </A>
        <button id="leave" type="button" onClick={leave}>
          Start over elsewhere
        </button>
        <button id="go" type="button" onClick={() => navigate(props.away)}>
          Elsewhere, from code
        </button>
        <button id="later" type="button" onClick={() => setQ(`${q()}+`, { debounce: 200 })}>
          Widen the search, after a pause
        </button>
        <A id="bare" href={props.here}>
          Start over
        </A>
        <button id="reset" type="button" onClick={() => navigate(props.here, { replace: true })}>
          Start over, from code
        </button>
        <button id="tab" type="button" onClick={() => setSearchParams({ tab: otherTab(searchParams.tab) })}>
          {`Tab ${searchParams.tab ?? 1}`}
        </button>
        <A id="tabs" href={`?tab=${Number(searchParams.tab ?? 1) + 1}`}>
          Next tab
        </A>
        <label>
          <input id="ask" type="checkbox" onChange={(event) => setAsks(event.target.checked)} />
          Ask before leaving
        </label>
        <Show when={blocked()}>
          <button id="proceed" type="button" onClick={() => blocked().retry(true)}>
            Leave
          </button>
        </Show>
        <form action={save} method="post">
          <button id="post" type="submit">
            Save
          </button>
          <button id="redirect" type="submit" name="redirect" value="yes">
            Save and return
          </button>
          <output id="result">{saving.result?.error}</output>
        </form>
        <label>
          <input id="lock" type="checkbox" onChange={(event) => setLocked(event.target.checked)} />
          Stay on this page
        </label>
        <button
          id="refresh"
          type="button"
          onClick={() => revalidate(birds.key)}
        >{`Refresh (loaded at ${loadedAt()})`}</button>
        <output id="state">{JSON.stringify(params)}</output>
        <output id="token">{token()}</output>
      </header>
      <section>Birds</section>
      <section id="notes">Notes</section>
    </main>
  )
}
