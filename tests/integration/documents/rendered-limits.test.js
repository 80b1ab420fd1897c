// Small files that cost much to read: each gets an answer or a refusal, within a heap of 1 GB.
import { deflateSync } from 'node:zlib'
import { PDFName } from 'pdf-lib'
import { expect, test } from 'vitest'
import { workspace } from '../../support/command.js'
import { bookOf, pdfOf } from '../../support/documents.js'

const { hpurl, save } = workspace()
const MB = 1e6
const repeated = (text, size) => text.repeat(size / text.length)

/** One page, whose content is these streams. */
const pdfWith = (streams, Filter = 'FlateDecode') =>
  pdfOf(['Owl'], (pdf) => {
    const { context } = pdf
    const contents = streams.map((bytes) => context.register(context.stream(bytes, { Filter })))
    pdf.getPage(0).node.set(PDFName.of('Contents'), context.obj(contents))
  })

/** A block of spaces that is flushed to a byte's edge can be repeated, which spares deflating gigabytes. */
function spaces(megabytes) {
  const block = deflateSync(Buffer.alloc(MB, ' '), { finishFlush: 3 })
  return Buffer.concat([
    block,
    ...Array(megabytes - 1).fill(block.subarray(2)),
    Buffer.from([3, 0, 0, 0, 0, 0]),
  ])
}

function ascii85(bytes) {
  const padded = Buffer.concat([bytes, Buffer.alloc(4)])
  const digitsOf = (word) => [4, 3, 2, 1, 0].map((power) => 33 + (Math.floor(word / 85 ** power) % 85))
  const words = Array.from({ length: padded.length >> 2 }, (_, index) => padded.readUInt32BE(4 * index))
  return Buffer.from([...words.flatMap(digitsOf), ...Buffer.from('~>')])
}

const notebookOf = (cell) =>
  JSON.stringify({ cells: [cell, { cell_type: 'markdown', source: 'Most *owls* hunt' }] })

function citeIn(name, content) {
  save(name, content)
  const node = ['--max-old-space-size=1024']
  return hpurl(['cite', name, 'Most owls hunt'], { node, shell: 'ulimit -t 40; exec "$@"' })
}

test.each(
  Object.entries({
    'tags.epub': () => bookOf([repeated('<p>a</p>', 31 * MB)]),
    'chapters.epub': () => bookOf(Array(100).fill(repeated('<p>a</p>', MB))),
    'text.epub': () => bookOf(Array(8).fill(repeated('a ', 20 * MB))),
    'stream.pdf': () => pdfWith([spaces(3000)]),
    'streams.pdf': () => pdfWith(Array(100).fill(spaces(30))),
    'twice.pdf': () => pdfWith([deflateSync(spaces(3000))], ['FlateDecode', 'FlateDecode']),
    'ascii.pdf': () => pdfWith([ascii85(spaces(500))], ['ASCII85Decode', 'FlateDecode']),
    'list.md': () => repeated('- a\n', 8 * MB),
    'lines.md': () => repeated('\n', 20 * MB),
    'emphasis.md': () => repeated('*a', 10 * MB),
    'more-marks.md': () => repeated(':', 19 * MB),
    'tags.md': () => repeated('<div>', 15 * MB),
    'list.ipynb': () => notebookOf({ cell_type: 'markdown', source: repeated('- a\n', 8 * MB) }),
  }),
)(
  '%s is too large',
  async (name, make) => {
    expect(citeIn(name, await make())).toEqual({
      status: 2,
      out: '',
      err: expect.stringMatching(/raise max/),
    })
  },
  120_000,
)

test.each(
  Object.entries({
    'long.epub': () =>
      bookOf([repeated('<p>A wren sings in the hedge at dawn.</p>', 12 * MB), 'Most owls hunt']),
    'blank.epub': () => bookOf([repeated('a\n', 30 * MB), 'Most owls hunt']),
    'long.md': () =>
      `${repeated('A *wren* sings in the [hedge](hedge.md) at dawn, and again at dusk.\n\n', 8 * MB)}Most *owls* hunt`,
    'marks.md': () => `${repeated(':', 9.9 * MB)}\n\nMost *owls* hunt`,
    'words.md': () => `<div>${repeated('a ', 10 * MB)}\n\nMost *owls* hunt`,
    'chart.ipynb': () =>
      notebookOf({ outputs: [{ data: { 'text/html': `<script>${repeated('a;', 40 * MB)}</script>` } }] }),
  }),
)(
  '%s is cited',
  (name, make) => {
    expect(citeIn(name, make())).toEqual({ status: 0, out: expect.stringContaining(`${name}#`), err: '' })
  },
  120_000,
)
