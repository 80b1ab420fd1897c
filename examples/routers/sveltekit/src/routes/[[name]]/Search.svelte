<script>
import { createStore, take } from 'hpurl/store'
import { onMount } from 'svelte'
import { beforeNavigate, goto, invalidateAll, pushState } from '$app/navigation'
import { search, view } from '../../../../shared/view.js'

const { name, away, loadedAt } = $props()
const params = createStore(view, { adopt: true })
const q = $derived($params.q)
let token = $state('')
let locked = $state(false)
let mounted = $state(false)

onMount(() => {
  token = take('token') ?? ''
  mounted = true
})
$effect(() => search(name, q))
beforeNavigate(({ cancel }) => locked && cancel())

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
    <output id="state">{JSON.stringify($params)}</output>
    <output id="token">{token}</output>
  </header>
  <section>Birds</section>
  <section id="notes">Notes</section>
</main>
