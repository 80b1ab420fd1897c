import type { Host } from '../publisher.js'

/** The prefix of every id, and the joiners of emoji and of Persian, which GitHub has both kept and dropped. */
const OPTIONAL = /^user-content-|\u200c|\u200d/g

export const github: Host = {
  name: 'github',
  reading: { headingIds: (headings) => headings.map(({ id }) => ({ id, isExplicit: false })) },
  idFor: (fragment) => fragment.toLowerCase().replace(OPTIONAL, ''),
}
