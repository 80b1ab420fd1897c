// 100 quotes, each with a word changed, in 1 MB of Python's manual. hpurl's time includes opening and indexing it.
import { openDocument } from 'hpurl/documents'
import { median } from '../measure.js'
import { bytesOf, filesOf } from './corpus.js'
import { isProse } from './documents.js'
import { matchQuote } from './hypothesis.js'
import { pick, randomFrom, runOf, sample, withWordChanged } from './seeded.js'

const LENGTH = 1_000_000
const QUOTES = 100
const ROUNDS = 5

/** Each gives the document's words for every quote. */
const MATCHERS = {
  async hpurl(text, quotes) {
    const document = await openDocument(text, { type: 'txt' })
    const found = []
    for (const quote of quotes) found.push(await document.findQuote(quote))
    await document.close()
    return found
  },
  ...(matchQuote && { Hypothesis: (text, quotes) => quotes.map((quote) => matchQuote(text, quote)) }),
}

function workFrom(random) {
  const paragraphs = sample(filesOf('python3.11-doc', 'txt'), 100, random)
    .flatMap((path) => `${bytesOf(path)}`.split(/\n\s*\n/))
    .map((paragraph) => paragraph.trim().replace(/\s+/g, ' '))
  const text = paragraphs.join('\n').slice(0, LENGTH)
  const prose = text
    .split('\n')
    .map((line) => line.split(' '))
    .filter(isProse)
  const cases = []
  while (cases.length < QUOTES) {
    const paragraph = pick(prose, random)
    const words = paragraph.slice(...runOf(paragraph, 8, 30, random))
    const changed = withWordChanged(words, random)
    if (changed) cases.push({ original: words.join(' '), quote: changed.join(' ') })
  }
  return { text, cases }
}

export async function speed({ seed }) {
  const { text, cases } = workFrom(randomFrom(seed))
  const quotes = cases.map(({ quote }) => quote)
  const isRight = (found, index) => {
    const { original } = cases[index]
    const at = found?.start === undefined ? -1 : text.indexOf(original, found.start - original.length / 2)
    return at >= 0 && at < (found.start + found.end) / 2
  }
  const runs = Object.entries(MATCHERS).map(([name, match]) => ({ name, match, times: [] }))
  for (let round = 0; round < ROUNDS; round++)
    for (const run of runs) {
      const start = performance.now()
      const found = await run.match(text, quotes)
      run.times.push(performance.now() - start)
      run.found = found.filter(isRight).length
    }
  return runs.map(({ name, found, times }) => ({
    matcher: name,
    found,
    'first round, ms': Math.round(times[0]),
    'median, ms': Math.round(median(times)),
    "times hpurl's": Number((median(times) / median(runs[0].times)).toFixed(1)),
  }))
}
