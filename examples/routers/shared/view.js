import { defineParams, integer, list, string } from 'hpurl/schema'

export const view = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, min: 1 }),
  tags: list(string(), { key: 'tag', default: [] }),
})

/** Where a real page would ask its server. */
export const search = (page, q) => console.info(`${page} searches for "${q}"`)

/** Where a real loader would. */
export function loadBirds() {
  console.info('Loading')
  return new Promise((resolve) => setTimeout(() => resolve(performance.now()), 50))
}
