import type { Host } from '../publisher.js'

export const github: Host = {
  name: 'github',
  reading: { headingIds: (headings) => headings.map(({ id }) => ({ id, isExplicit: false })) },
  idFor: (fragment) => fragment.toLowerCase().replace(/^user-content-/, ''),
}
