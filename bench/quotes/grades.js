// True quotes must be found, and changed ones must never pass for true.
import { openDocument } from 'hpurl/documents'
import { documents, isProse } from './documents.js'
import { pick, randomFrom, runOf, withWordChanged } from './seeded.js'

const QUOTES_PER_RULE = 4
const TRIES = 40

const indexesOf = (words, pattern) => words.flatMap((word, index) => (pattern.test(word) ? index : []))

/** The words with one that matches a pattern rewritten. */
const rewriting = (pattern, rewrite) => (words, random) => {
  const candidates = indexesOf(words, pattern)
  const at = pick(candidates, random)
  return candidates.length ? words.with(at, rewrite(words[at])) : undefined
}

/** Each gives a quote's words, or nothing if these do not suit it. `next` is the paragraph after theirs. */
const TRUE_RULES = {
  'As it stands': (words) => words,
  'With an ellipsis': (words, random) =>
    words.toSpliced(3, words.length - 6, pick(['…', '...', '[…]', '[...]'], random)),
  'With Markdown marks': (words, random) => {
    const mark = pick(['**', '*', '_', '`'], random)
    return rewriting(/^\p{L}+$/u, (word) => mark + word + mark)(words, random)
  },
  'In quotation marks, with a full stop': (words) => [`“${words.join(' ').replace(/(?<=\p{L})$/u, '.')}”`],
  'Over two blocks': (_, __, { paragraph, next }) =>
    next && isProse(next) ? [...paragraph.slice(-6), ...next.slice(0, 6)] : undefined,
}

const CHANGING_RULES = {
  'A word changed': withWordChanged,
  'A word dropped': (words, random) => {
    const inner = indexesOf(words.slice(1, -1), /^\p{L}+$/u)
    return inner.length ? words.toSpliced(1 + pick(inner, random), 1) : undefined
  },
  'A negation added': (words, random) => words.toSpliced(1 + random(words.length - 1), 0, 'not'),
  'A digit changed': rewriting(/\d/, (word) => word.replace(/\d/, (digit) => (Number(digit) + 1) % 10)),
  'A sign added': rewriting(/^\d/, (word) => `-${word}`),
  'Capitals made small': rewriting(/^\p{Lu}{2,}$/u, (word) => word.toLowerCase()),
  'Starting inside a word': ([first, ...rest]) =>
    /^\p{sc=Latn}{6,}$/u.test(first) ? [first.slice(2), ...rest] : undefined,
}

const lettersOf = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\p{Lm}/gu, '')

function* quotesBy(rule, paragraphs, random) {
  const prose = paragraphs.flatMap((words, index) => (isProse(words) ? index : []))
  const made = new Set()
  for (let tries = 0; prose.length && tries < TRIES && made.size < QUOTES_PER_RULE; tries++) {
    const at = pick(prose, random)
    const paragraph = paragraphs[at]
    const words = paragraph.slice(...runOf(paragraph, 8, 24, random))
    const quoted = isProse(words) && rule(words, random, { paragraph, next: paragraphs[at + 1] })
    if (!quoted || made.has(at)) continue
    made.add(at)
    yield { quote: quoted.join(' '), original: words.join(' ') }
  }
}

/** Whether the document's words start and end as the quote does, so that they are its passage. */
function isPassageOf(quote, text = '') {
  const [quoted, found] = [lettersOf(quote), lettersOf(text)]
  return found.startsWith(quoted.slice(0, 3)) && found.endsWith(quoted.slice(-3))
}

export async function grades({ seed, report }) {
  const random = randomFrom(seed)
  const rules = { ...TRUE_RULES, ...CHANGING_RULES }
  const empty = { quotes: 0, exact: 0, loose: 0, elided: 0, near: 0, none: 0, elsewhere: 0 }
  const rows = Object.fromEntries(Object.keys(rules).map((name) => [name, { ...empty }]))
  let files = 0
  for (const { type, path, bytes, paragraphs } of documents(random)) {
    const document = await openDocument(bytes, { type })
    const whole = ` ${paragraphs.flat().join(' ')} `
    for (const [name, rule] of Object.entries(rules))
      for (const { quote, original } of quotesBy(rule, paragraphs, random)) {
        const isTrue = name in TRUE_RULES
        // A change may happen to give words that the document has in another place.
        if (!isTrue && whole.includes(` ${quote} `)) continue
        const { match, text } = await document.findQuote(quote)
        const passes = match !== 'near' && match !== 'none'
        const verdict = isTrue && passes && !isPassageOf(quote, text) ? 'elsewhere' : match
        rows[name].quotes++
        rows[name][verdict]++
        if (passes !== isTrue || verdict === 'elsewhere' || match === 'none')
          report(name, verdict, path, JSON.stringify({ quote, text, ...(!isTrue && { original }) }))
      }
    await document.close()
    files++
  }
  console.log(`${files} documents`)
  return rows
}
