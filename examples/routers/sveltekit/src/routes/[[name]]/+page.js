import { loadBirds } from '../../../../shared/view.js'

export const load = async ({ url }) => ({ isHome: url.pathname === '/', loadedAt: await loadBirds() })
