// The page and the server share these.
import { date, defineParams, integer, list, oneOf, string } from 'hpurl/schema'

export const PAGE_SIZE = 5
/** There was once a third, 'held', which old bookmarks still name. */
export const STATES = ['active', 'closed']

export function daysAgo(days) {
  const today = new Date()
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - days)
}

export const table = defineParams({
  q: string({ default: '' }),
  states: list(oneOf(STATES), { key: 'state', default: [], invalid: 'drop' }),
  // Tomorrow the default is another day, so a day that was chosen is always written.
  since: date({ default: daysAgo(30), keepDefault: true }),
  page: integer({ default: 1, min: 1 }),
})

/** Last year there was only the table of orders, and its state was in the search: `?search=tea&offset=5`. */
function migrate(params) {
  if (params.has('search')) params.set('o.q', params.get('search'))
  if (params.has('offset')) params.set('o.page', Math.floor(params.get('offset') / PAGE_SIZE) + 1)
  for (const state of params.getAll('state')) params.append('o.state', state)
  for (const key of ['search', 'offset', 'state']) params.delete(key)
}

export const orders = table.prefixed('o.', { migrate })
export const users = table.prefixed('u.')
