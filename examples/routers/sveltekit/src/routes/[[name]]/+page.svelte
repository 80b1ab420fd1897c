<script>
import Search from './Search.svelte'

const { data } = $props()
</script>

{#key data.isHome}
  <Search name={data.isHome ? 'Home' : 'About'} away={data.isHome ? '/about#?q=hawk' : '/'} loadedAt={data.loadedAt} />
{/key}
