import type { Flavor } from '../flavor.js'

export const github: Flavor = {
  configs: [],
  headingIds: (headings) => headings.map(({ id }) => id),
  idFor: (fragment) => fragment.toLowerCase().replace(/^user-content-/, ''),
}
