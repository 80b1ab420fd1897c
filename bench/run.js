// npm run bench [-- SECTION…] [-- --write]. With --write, the results go into docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { chart, TABLES } from './report.js'

// Loaded in turn, so that setting up a later section does not warm or spoil hpurl's code for an earlier one.
const rowsOf = async (file, name) => (await import(`./${file}.js`))[name]()
const SECTIONS = {
  library: async () => [
    ...(await rowsOf('parsing', 'parsing')),
    ...(await rowsOf('parsing', 'editing')),
    ...(await rowsOf('typed', 'typed')),
    ...(await rowsOf('signing', 'signing')),
  ],
  busy: async () => [...(await rowsOf('signing', 'busyServer')), ...(await rowsOf('redeem', 'redeeming'))],
  sizes: () => rowsOf('size', 'sizes'),
  packing: () => rowsOf('packing', 'packing'),
  chromium: () => rowsOf('chromium', 'parsingInChromium'),
  start: () => rowsOf('command', 'startUp'),
  lists: () => rowsOf('command', 'lists'),
  documents: () => rowsOf('documents', 'manyFragments'),
  quotes: () => rowsOf('quotes', 'quotes'),
  check: () => rowsOf('check', 'checking'),
  keeping: () => rowsOf('keeping', 'keeping'),
  scaling: () => rowsOf('scaling', 'scaling'),
  memory: () => rowsOf('command', 'memory'),
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { write: { type: 'boolean' } } })
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name))
if (unknown) {
  console.error(`No section "${unknown}"; there are ${Object.keys(SECTIONS).join(', ')}`)
  process.exit(2)
}

const page = new URL('../docs/performance.md', import.meta.url)
for (const name of positionals.length ? positionals : Object.keys(SECTIONS)) {
  console.log(`\n## ${name}\n`)
  const rows = await SECTIONS[name]()
  const table = TABLES[name](rows)
  console.log(table)
  if (!values.write) continue
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(
      new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- end -->)`, 's'),
      () => `\n${table}\n\n`,
    ),
  )
  if (name === 'library') writeFileSync(new URL('speed.svg', page), chart(rows))
}
