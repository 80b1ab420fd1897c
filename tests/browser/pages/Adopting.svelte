<script>
import { createStore } from 'hpurl/store'
import { fetchFor, search } from './adopting-apps.js'

const params = createStore(search, { adopt: true, debounce: 100 })
const { settled } = params
$effect(() => fetchFor($settled.q))
</script>

<input bind:value={$params.q} />
