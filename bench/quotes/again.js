// A passage is stored as Hypothesis stores it, the document is edited, and both matchers seek it in the same text.
import { findQuote } from 'hpurl/documents'
import { documents, isProse } from './documents.js'
import { matchQuote } from './hypothesis.js'
import { pick, randomFrom, runOf, withWordChanged } from './seeded.js'

const PASSAGES_PER_EDIT = 4
const MAX_PARAGRAPHS = 400
const CONTEXT_LENGTH = 32

const changeWord = ({ passage, ...rest }, random) => ({ ...rest, passage: withWordChanged(passage, random) })
const moveParagraph = (state, random) => ({ ...state, at: random(state.others.length + 1) })

/** Each edits a state: the passage, the words before and after it in its paragraph, and that one's place among the others. */
const EDITS = {
  'A word changes': changeWord,
  'Its paragraph moves': moveParagraph,
  Both: (state, random) => moveParagraph(changeWord(state, random), random),
  'Its paragraph is deleted': (state) => ({ ...state, before: [], passage: [], after: [] }),
}

/** The text, and where the passage is in it. */
function laidOut({ others, at, before, passage, after }) {
  const blocks = (paragraphs) => paragraphs.map((words) => `${words.join(' ')}\n\n`).join('')
  const head = blocks(others.slice(0, at)) + before.map((word) => `${word} `).join('')
  const exact = passage.join(' ')
  const tail = `${after.map((word) => ` ${word}`).join('')}\n\n${blocks(others.slice(at))}`
  return { text: head + exact + tail, start: head.length, end: head.length + exact.length }
}

function stateIn(paragraphs, random) {
  const at = pick(
    paragraphs.flatMap((words, index) => (isProse(words) ? index : [])),
    random,
  )
  const words = paragraphs[at]
  const [from, to] = runOf(words, 3, 30, random)
  const [before, passage, after] = [words.slice(0, from), words.slice(from, to), words.slice(to)]
  return { others: paragraphs.toSpliced(at, 1), at, before, passage, after }
}

/** A place is right if it shares half of what it and the passage cover together. For a deleted passage, only none is. */
function verdictOn(found, { start, end }) {
  if (found?.start === undefined) return start === end ? 'right' : 'lost'
  const shared = Math.min(end, found.end) - Math.max(start, found.start)
  return 2 * shared >= Math.max(end, found.end) - Math.min(start, found.start) ? 'right' : 'wrong'
}

const MATCHERS = {
  hpurl: (text, selector) => findQuote(text, selector, { type: 'txt' }),
  // It also stores the passage's position, which decides ties.
  ...(matchQuote && {
    Hypothesis: (text, { exact, ...context }, hint) => matchQuote(text, exact, { ...context, hint }),
  }),
}

export async function again({ seed, report }) {
  const random = randomFrom(seed)
  const rows = {}
  for (const { path, paragraphs: all } of documents(random)) {
    const filled = all.filter(({ length }) => length)
    const paragraphs = filled.slice(...runOf(filled, MAX_PARAGRAPHS, MAX_PARAGRAPHS, random))
    if (!paragraphs.some(isProse)) continue
    for (const [name, edit] of Object.entries(EDITS))
      for (let count = 0; count < PASSAGES_PER_EDIT; count++) {
        const state = stateIn(paragraphs, random)
        const edited = edit(state, random)
        if (!edited.passage) continue
        const { text, start, end } = laidOut(state)
        const selector = {
          exact: text.slice(start, end),
          prefix: text.slice(Math.max(0, start - CONTEXT_LENGTH), start),
          suffix: text.slice(end, end + CONTEXT_LENGTH),
        }
        const now = laidOut(edited)
        for (const [matcher, find] of Object.entries(MATCHERS)) {
          const found = await find(now.text, selector, start)
          const verdict = verdictOn(found, now)
          rows[`${name}: ${matcher}`] ??= { right: 0, lost: 0, wrong: 0 }
          rows[`${name}: ${matcher}`][verdict]++
          if (verdict === 'right' || matcher !== 'hpurl') continue
          const around = now.text.slice(Math.max(0, now.start - CONTEXT_LENGTH), now.end + CONTEXT_LENGTH)
          report(
            name,
            verdict,
            path,
            JSON.stringify({ selector, around, found: found.selector, count: found.count }),
          )
        }
      }
  }
  return rows
}
