<script>
import { followAnchors } from 'hpurl/store'
import { setUpHashParams } from 'hpurl/sveltekit'
import { onMount } from 'svelte'
import '../../../shared/style.css'

const { children } = $props()

setUpHashParams()
onMount(followAnchors)
</script>

{@render children()}
