<script>
import { createStore } from 'hpurl/store'
import { onMount } from 'svelte'
import { page } from '$app/state'
import { view } from '../../../../shared/view.js'

const params = createStore(view, { history: 'push' })
let mounted = $state(false)
onMount(() => {
  mounted = true
})
</script>

<!-- SvelteKit's own copy of the address follows each set. -->
<main aria-busy={!mounted}>
  <button id="next" type="button" onclick={() => params.set({ page: $params.page + 1 })}>Next page</button>
  <output>{mounted ? page.url.hash : ''}</output>
</main>
