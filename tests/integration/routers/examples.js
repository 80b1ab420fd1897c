// What each example's router can do, in the terms of `scenarios`.
const EVERY_ROUTER = ['search', 'searchLink', 'debounced', 'bare', 'adopt']
const LOADING = [...EVERY_ROUTER, 'refresh', 'pending']

/** A development server adds its warnings and its double renders, which show as a page starts. */
export const IN_DEVELOPMENT = { browsers: ['chromium'], does: ['adopt'] }

export const NEXT_APP = {
  blocks: 'links',
  refreshes: ['#refresh', '#save'],
  does: [...LOADING, 'post', 'redirect'],
}
export const NEXT_PAGES = { blocks: 'links', path: '/classic', does: LOADING }
export const DATA_ROUTER = { does: [...LOADING, 'post', 'redirect', 'fetcher', 'prompt'] }
export const DECLARATIVE_ROUTER = { blocks: 'nothing', refreshes: [], does: EVERY_ROUTER }
export const TANSTACK_ROUTER = { does: [...EVERY_ROUTER, 'refresh', 'loading', 'prompt'] }
export const VUE_ROUTER = { does: [...LOADING, 'prompt'] }
export const NUXT = { does: [...EVERY_ROUTER, 'refresh', 'prompt'] }
// SvelteKit does not see Back between two states of a page, and so cannot block it.
export const SVELTEKIT = { blocks: 'links', does: [...LOADING, 'post', 'redirect', 'prompt'] }
// Angular does not ask `canDeactivate` while the route stays the same.
export const ANGULAR = { blocks: 'links', does: [...LOADING, 'post', 'redirect', 'prompt'] }
export const SOLID_ROUTER = { does: [...LOADING, 'post', 'redirect', 'prompt'] }
