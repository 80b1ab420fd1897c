// npm run bench [-- SECTION…] [-- --write]. With --write, the results go into docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { parsingInChromium } from './chromium.js'
import { lists, memory, startUp } from './command.js'
import { packing } from './packing.js'
import { editing, parsing } from './parsing.js'
import { chart, TABLES } from './report.js'
import { scaling } from './scaling.js'
import { signing } from './signing.js'
import { sizes } from './size.js'
import { typed } from './typed.js'

const SECTIONS = {
  library: async () => [...(await parsing()), ...(await editing()), ...(await typed()), ...(await signing())],
  sizes,
  packing,
  chromium: parsingInChromium,
  start: startUp,
  lists,
  scaling,
  memory,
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
      () => `${table}\n`,
    ),
  )
  if (name === 'library') writeFileSync(new URL('speed.svg', page), chart(rows))
}
