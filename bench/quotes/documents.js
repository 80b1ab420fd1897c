// Real documents of each type that `findQuote` reads, with their paragraphs as another tool sees them.
import { bytesOf, filesOf } from './corpus.js'
import { pandocParagraphs, pandocTree, pdfParagraphs } from './other-tools.js'
import { sample } from './seeded.js'

/** The terms of a definition list become paragraphs, so that the blocks around them do not pass for neighbours. */
function withTerms(_, node) {
  if (node?.t !== 'DefinitionList') return node
  return node.c.map(([term, definitions]) => [{ t: 'Plain', c: term }, definitions])
}

const byPandoc = (format) => (bytes) =>
  pandocParagraphs(JSON.parse(JSON.stringify(pandocTree(bytes, format)), withTerms))
const MIN_BYTES = 8000

const TYPES = {
  html: {
    sources: [
      'python3.11-doc',
      'python-flask-doc',
      'mkdocs-doc',
      'debian-reference-de',
      'debian-reference-ja',
    ],
    files: 2,
    paragraphsOf: byPandoc('html'),
  },
  md: { sources: ['docker-doc'], files: 8, paragraphsOf: byPandoc('gfm') },
  txt: {
    sources: ['python3.11-doc', 'debian-policy'],
    files: 3,
    paragraphsOf: (bytes) => `${bytes}`.split(/\n\s*\n/).map((text) => ({ text })),
  },
  pdf: { sources: ['debian-policy', 'r-doc-pdf', 'debian-history'], files: 2, paragraphsOf: pdfParagraphs },
  epub: {
    sources: ['debian-policy', 'developers-reference-ru', 'debian-history'],
    files: 2,
    paragraphsOf: byPandoc('epub'),
  },
}

/** Each document's paragraphs are lists of words. */
export function* documents(random) {
  for (const [type, { sources, files, paragraphsOf }] of Object.entries(TYPES))
    for (const source of sources) {
      const paths = filesOf(source, type).filter((path) => bytesOf(path).length >= MIN_BYTES)
      for (const path of sample(paths, files, random)) {
        const bytes = bytesOf(path)
        yield { type, path, bytes, paragraphs: paragraphsOf(bytes).map(({ text }) => wordsOf(text)) }
      }
    }
}

/** A reader types a word whole that a line's end has divided. */
const wordsOf = (text) => text.replace(/(?<=\p{L}-)\n(?=\p{L})/gu, '').match(/\S+/g) ?? []

/** Whether words are a sentence's, and not a table's cell, a rule or a row of dots. */
export function isProse(words) {
  const text = words.join(' ')
  return words.length >= 8 && text.replace(/\P{L}/gu, '').length >= 0.65 * text.length
}
