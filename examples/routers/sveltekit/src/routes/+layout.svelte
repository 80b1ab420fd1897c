<script>
import { followAnchors } from 'hpurl/store'
import { setUpHashParams } from 'hpurl/sveltekit'
import { onMount } from 'svelte'
import { order } from '../../../shared/view.js'
import '../../../shared/style.css'

const { children } = $props()

setUpHashParams({ adopt: [order] })
onMount(followAnchors)
</script>

{@render children()}
