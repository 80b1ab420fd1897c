import type { Flavor } from '../flavor.js'
import { counting, idsByRules } from '../headings.js'

const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\p{Pc} -]/gu, '')
    .replaceAll(' ', '-')

export const gitlab: Flavor = {
  configs: ['.gitlab-ci.yml'],
  headingIds: (headings) => idsByRules(headings, { slug, numbering: counting }),
  idFor: (fragment) => fragment.replace(/^user-content-/, ''),
}
