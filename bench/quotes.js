// node bench/quotes.js [PART…] [--seed N] [--misses]. docs/quotes.md has the method of each part.
// --from PACKAGE gives `cited` other documents, and --site NAME=FOLDER gives `landing` other sites.
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

const part = (name) => async (options) => (await import(`./quotes/${name}.js`))[name](options)
const PARTS = Object.fromEntries(
  ['cited', 'grades', 'again', 'speed', 'landing'].map((name) => [name, part(name)]),
)

export const quotes = PARTS.cited

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const many = { type: 'string', multiple: true }
  const options = {
    seed: { type: 'string', default: '1' },
    misses: { type: 'boolean' },
    from: many,
    site: many,
  }
  const { positionals, values } = parseArgs({ allowPositionals: true, options })
  const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name))
  if (unknown) {
    console.error(`No part "${unknown}"; there are ${Object.keys(PARTS).join(', ')}`)
    process.exit(2)
  }
  const report = values.misses ? console.log : () => {}
  for (const name of positionals.length ? positionals : Object.keys(PARTS)) {
    console.log(`\n## ${name}\n`)
    console.table(await PARTS[name]({ ...values, seed: Number(values.seed), report }))
  }
}
