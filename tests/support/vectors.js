import { readFileSync } from 'node:fs'

const read = (name) => JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url), 'utf8'))

export const vectors = { core: read('core'), signatures: read('signatures'), values: read('values') }
export const ALL_PASS = { checks: 379, failures: [] }
