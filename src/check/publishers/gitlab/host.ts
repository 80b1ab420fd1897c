import { counting, idsByRules } from '../headings.js'
import type { Host } from '../publisher.js'
import { matchesIn } from '../scanned.js'

const INCLUDE = /^::include\{file=([^}\n]+)\}/gm

const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\p{Pc} -]/gu, '')
    .replaceAll(' ', '-')

export const gitlab: Host = {
  name: 'gitlab',
  reading: { headingIds: (headings) => idsByRules(headings, { slug, numbering: counting }) },
  idFor: (fragment) => fragment.replace(/^user-content-/, ''),
  includesOf: (page) => matchesIn(page, INCLUDE).map(([, path]) => path as string),
}
