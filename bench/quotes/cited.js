// How many quotes and links of real documents are found. Another tool takes each quote and judges each answer.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { openDocument } from 'hpurl/documents'
import { bytesOf, filesOf } from './corpus.js'
import { nodesOf, pandocParagraphs, pandocTree, pdfParagraphs } from './other-tools.js'
import { randomFrom, sample } from './seeded.js'

const WORDS = { least: 5, most: 12 }
const MAX_CHARACTERS = 100
const MAX_OCCURRENCES = 50

const lettersOf = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\p{Lm}/gu, '')

/** The source of a passage also holds the letters of its markup. */
function holdsInOrder(text, quote) {
  const wanted = lettersOf(quote)
  const letters = lettersOf(text)
  let next = 0
  for (const letter of letters.split('')) if (letter === wanted[next]) next++
  return next === wanted.length && letters[0] === wanted[0] && letters.at(-1) === wanted.at(-1)
}

const selectsQuote =
  (same) =>
  async (document, fragment, { text }) =>
    (await document.follow(`#${fragment}`)).targets.some((target) => same(target.text, text))

/** Right if the other tool also has the quote on that page, or in that cell. */
const namesPlace = (pattern) => (_, fragment, quote, paragraphs) => {
  const named = Number(pattern.exec(fragment)?.[1])
  const there = paragraphs.filter(({ place }) => place === named).map(({ text }) => text)
  return lettersOf(there.join('')).includes(lettersOf(quote.text))
}

const KINDS = {
  pdf: {
    sources: [
      'debian-reference-de',
      'debian-reference-ja',
      'debian-policy',
      'r-doc-pdf',
      'gnuplot-doc',
      'debian-history',
    ],
    files: 2,
    quotes: 60,
    paragraphsOf: pdfParagraphs,
    isRight: namesPlace(/^page=(\d+)$/),
  },
  epub: {
    sources: ['debian-policy', 'developers-reference', 'developers-reference-ru', 'debian-history'],
    files: 3,
    quotes: 60,
    paragraphsOf: (bytes) => pandocParagraphs(pandocTree(bytes, 'epub')),
    isRight: selectsQuote((text, quote) => lettersOf(text) === lettersOf(quote)),
  },
  md: {
    sources: ['npm', 'docker-doc'],
    files: 40,
    quotes: 8,
    paragraphsOf: (bytes) => pandocParagraphs(pandocTree(bytes, 'gfm')),
    isRight: selectsQuote(holdsInOrder),
  },
  ipynb: {
    sources: ['python-statsmodels-doc', 'python-nbsphinx-doc', 'python-notebook-doc'],
    files: 15,
    quotes: 12,
    paragraphsOf: (bytes) =>
      pandocTree(bytes, 'ipynb').flatMap((cell, index) => pandocParagraphs(cell, index)),
    isRight: namesPlace(/^\/cells\/(\d+)\//),
  },
}

/** Runs of words from paragraphs, over their line ends. A run that is mostly dots or rules is no quote. */
function quotesFrom(paragraphs, count, random) {
  const runs = paragraphs.flatMap(({ text, place }) => {
    const words = text.match(/\S+\s*/g) ?? []
    const length = WORDS.least + random(WORDS.most - WORDS.least + 1)
    const start = random(Math.max(1, words.length - length + 1))
    const run = [...words.slice(start, start + length).join('')].slice(0, MAX_CHARACTERS).join('').trim()
    return lettersOf(run).length >= Math.max(20, run.length / 2) ? { text: run, place } : []
  })
  return sample(runs, count, random)
}

/** A quote that stands several times is found if one of its occurrences is right. */
async function verdictOn(document, quote, isRight) {
  for (let occurrence = 1; occurrence <= MAX_OCCURRENCES; occurrence++) {
    const fragment = await document.cite(quote.text, { occurrence }).catch(() => undefined)
    if (fragment === undefined) return occurrence === 1 ? 'missed' : 'wrong'
    if (await isRight(fragment)) return 'found'
  }
  return 'wrong'
}

async function* quoteVerdicts(type, path, random) {
  const { paragraphsOf, quotes, isRight } = KINDS[type]
  const paragraphs = paragraphsOf(bytesOf(path))
  const document = await openDocument(bytesOf(path), { type })
  for (const quote of quotesFrom(paragraphs, quotes, random))
    yield [
      await verdictOn(document, quote, (fragment) => isRight(document, fragment, quote, paragraphs)),
      quote,
    ]
  await document.close()
}

/** The links to a heading that pandoc finds, in the same file or another. */
async function* linkVerdicts(path) {
  const targets = new Map()
  const targetAt = async (file) => {
    const nodes = [...nodesOf(pandocTree(bytesOf(file), 'gfm'))]
    const ids = new Set(nodes.filter(({ t }) => t === 'Header').map(({ c }) => c[1][0]))
    targets.set(file, { nodes, ids, document: await openDocument(bytesOf(file), { type: 'md' }) })
    return targets.get(file)
  }
  const own = await targetAt(path)
  const listed = new Set((await own.document.links()).map(({ href }) => href))
  for (const href of own.nodes.filter(({ t }) => t === 'Link').map(({ c }) => c[2][0])) {
    const [, name, fragment] = /^([^:#]+\.md|)#(.+)/.exec(href) ?? []
    const file = name ? [name, `${name}.gz`].map((end) => join(dirname(path), end)).find(existsSync) : path
    if (!fragment || !file) continue
    const { ids, document } = targets.get(file) ?? (await targetAt(file))
    if (!ids.has(fragment)) continue
    const isFollowed = listed.has(href) && (await document.follow(`#${fragment}`)).status === 'found'
    yield [isFollowed ? 'found' : 'missed', { text: href }]
  }
}

async function tally(work, paths, verdictsIn, report) {
  const row = { work, files: 0, found: 0, missed: 0, wrong: 0 }
  for (const path of paths) {
    try {
      for await (const [verdict, quote] of verdictsIn(path)) {
        row[verdict]++
        if (verdict !== 'found') report(verdict, path, JSON.stringify(quote))
      }
      row.files++
    } catch (error) {
      // Only the other tool may refuse a file.
      if (!error.status) throw error
      report('unread by the other tool', path)
    }
  }
  return row
}

export async function cited({ types = Object.keys(KINDS), seed = 1, from, report = () => {} } = {}) {
  const rows = []
  for (const type of types) {
    const random = randomFrom(seed)
    const { sources, files } = KINDS[type]
    const paths = (from ?? sources).flatMap((source) => sample(filesOf(source, type), files, random))
    rows.push(await tally(`Quotes, .${type}`, paths, (path) => quoteVerdicts(type, path, random), report))
    if (type === 'md') rows.push(await tally('Links to headings, .md', paths, linkVerdicts, report))
  }
  return rows
}
