// What many fragments cost in a document that is opened once. Both sides open it anew from its bytes each time.
import { openDocument } from 'hpurl/documents'
import { median } from './measure.js'

const COUNT = 1000
const WORDS = 'owl wren heron marsh reed dusk hunts nests over under near quiet grey tall the a'.split(' ')
const each = (make) => Array.from({ length: COUNT }, (_, n) => make(n))
/** About 150 characters, in an order that differs from entry to entry. */
const prose = (n) =>
  Array.from({ length: 28 }, (_, at) => WORDS[(((n + 3) * (at + 1) * 7919) % 1009) % 16]).join(' ')

const page = each(
  (n) => `<h2 id="bird-${n}">Bird ${n} of the marsh</h2>\n<p>${prose(n)} <a href="#">up</a></p>\n`,
).join('')
const WORKS = {
  'ids in a page': ['html', page, (n) => `bird-${n}`],
  'text fragments in a page': ['html', page, (n) => `:~:text=Bird%20${n}%20of`],
  'ids in XML': ['xml', `<r>${page}</r>`, (n) => `bird-${n}`],
  'pointers in YAML': [
    'yaml',
    each((n) => `bird-${n}:\n  name: Bird ${n} of the marsh\n  note: ${prose(n)}\n  seen: [1, 2]\n`).join(''),
    (n) => `/bird-${n}/name`,
  ],
}

async function timeOf(type, bytes, fragments, clock) {
  const start = clock()
  const document = await openDocument(bytes, { type })
  for (const fragment of fragments) {
    const { status } = await document.follow(fragment)
    if (status !== 'found') throw new Error(`${fragment} is ${status}`)
  }
  await document.close()
  return clock() - start
}

export async function manyFragments({ rounds = 21, clock = () => performance.now() } = {}) {
  const rows = []
  for (const [work, [type, text, fragmentOf]] of Object.entries(WORKS)) {
    const bytes = Buffer.from(text)
    const all = each((n) => `#${fragmentOf(n)}`)
    const ratios = []
    for (let round = 0; round < rounds; round++) {
      const one = await timeOf(type, bytes, [all[COUNT / 2]], clock)
      ratios.push((await timeOf(type, bytes, all, clock)) / one)
    }
    rows.push({ work: `${work} of ${Math.round(bytes.length / 1000)} KB`, ratio: median(ratios) })
  }
  return rows
}
