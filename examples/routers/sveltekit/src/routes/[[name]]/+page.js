import { loadBirds } from '../../../../shared/view.js'

export const load = async ({ url }) => ({
  isHome: url.pathname === '/',
  tab: url.searchParams.get('tab'),
  loadedAt: await loadBirds(),
})
