<script>
import { createStore, take } from 'hpurl/store'
import { onMount } from 'svelte'
import { enhance } from '$app/forms'
import { beforeNavigate, goto, invalidateAll, pushState } from '$app/navigation'
import { order, search, sortBy, view, withOtherTab } from '../../../../shared/view.js'

const { name, here, away, tab, loadedAt, error } = $props()
const params = createStore(view, { adopt: true })
const sorting = createStore(order)
const q = $derived($params.q)
let token = $state('')
let locked = $state(false)
let asks = $state(false)
let blocked = $state()
let mounted = $state(false)

onMount(() => {
  token = take('token') ?? ''
  mounted = true
})
$effect(() => search(name, q))
$effect(() => sortBy($sorting.sort))
beforeNavigate(({ cancel, to, willUnload }) => {
  if (willUnload) return
  if (locked || asks) cancel()
  if (asks) blocked = to.url
})

function proceed() {
  asks = false
  goto(blocked)
}

function leave() {
  params.set({ q: null })
  goto(away)
}
</script>

<main aria-busy={!mounted}>
  <header>
    <h1>{name}</h1>
    <input id="q" aria-label="Search" bind:value={$params.q} />
    <button id="next" type="button" onclick={() => params.set({ page: $params.page + 1 }, { history: 'push' })}>Next page</button>
    <button id="clear" type="button" onclick={() => params.reset()}>Clear</button>
    <a id="last" href={params.link({ ...$params, page: 9 })}>Last page</a>
    <a id="anchor" href="#notes">Notes</a>
    <a id="away" href={away}>Elsewhere</a>
    <button id="leave" type="button" onclick={leave}>Start over elsewhere</button>
    <label><input id="lock" type="checkbox" bind:checked={locked} />Stay on this page</label>
    <button id="refresh" type="button" onclick={() => invalidateAll()}>Refresh (loaded at {loadedAt})</button>
    <button id="shallow" type="button" onclick={() => pushState('', { open: true })}>Open, by shallow routing</button>
    <button id="go" type="button" onclick={() => goto(away)}>Elsewhere, from code</button>
    <button id="later" type="button" onclick={() => params.set({ q: `${q}+` }, { debounce: 200 })}>Widen the search, after a pause</button>
    <a id="bare" href={here}>Start over</a>
    <button id="reset" type="button" onclick={() => goto(here)}>Start over, from code</button>
    <button id="tab" type="button" onclick={() => goto(`?${withOtherTab(location.search)}`)}>Tab {tab ?? 1}</button>
    <a id="tabs" href="?tab={Number(tab ?? 1) + 1}">Next tab</a>
    <label><input id="ask" type="checkbox" bind:checked={asks} />Ask before leaving</label>
    {#if blocked}<button id="proceed" type="button" onclick={proceed}>Leave</button>{/if}
    <form method="post" use:enhance>
      <button id="post" type="submit">Save</button>
      <button id="redirect" type="submit" name="redirect" value="yes">Save and return</button>
      <output id="result">{error}</output>
    </form>
    <output id="state">{JSON.stringify($params)}</output>
    <output id="token">{token}</output>
  </header>
  <section>Birds</section>
  <section id="notes">Notes</section>
</main>
