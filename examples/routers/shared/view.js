import { defineParams, integer, list, string } from 'hpurl/schema'

export const view = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, min: 1 }),
  tags: list(string(), { key: 'tag', default: [] }),
})

/** A view that the provider adopts. */
export const order = defineParams({ sort: string({ default: 'date' }) })

/** Where a real page would ask its server. */
export const search = (page, q) => console.info(`${page} searches for "${q}"`)

export const sortBy = (sort) => console.info(`Sorting by ${sort}`)

/** Where a real loader would. A test holds the answer back by making `network` a promise. */
export async function loadBirds() {
  console.info('Loading')
  await new Promise((resolve) => setTimeout(resolve, 10))
  await globalThis.network
  return performance.now()
}

/** Where a real action would refuse the form. */
export const saveBird = async () => ({ error: `Taken, at ${await loadBirds()}` })

/** One button turns the second tab on and off. */
export const otherTab = (tab) => (tab ? undefined : 2)

/** The search with the other tab. */
export function withOtherTab(search) {
  const next = new URLSearchParams(search)
  if (next.has('tab')) next.delete('tab')
  else next.set('tab', '2')
  return next
}
