<script>
import { createStore } from 'hpurl/store'
import { signed, view } from './view.js'

const params = createStore(view)
</script>

<input value={$params.q} oninput={(event) => params.set({ q: event.target.value })} />
<button type="button" onclick={() => params.set({ n: $params.n + 1 }, { history: 'push' })}>{$params.n}</button>
<output>{$signed.values?.n ?? $signed.status}</output>
