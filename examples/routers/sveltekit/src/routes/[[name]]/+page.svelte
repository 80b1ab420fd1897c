<script>
import Search from './Search.svelte'

const { data, form } = $props()
</script>

{#key data.isHome}
  <Search name={data.isHome ? 'Home' : 'About'} away={data.isHome ? '/about#?q=hawk' : '/'} here={data.isHome ? '/' : '/about'} tab={data.tab} loadedAt={data.loadedAt} error={form?.error} />
{/key}
