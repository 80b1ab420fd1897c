// A document's text as pdftotext or pandoc sees it: paragraphs, each with the page or cell that holds it.
import { execFileSync } from 'node:child_process'

const run = (command, args, input) =>
  execFileSync(command, args, {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['pipe', 'pipe', 'ignore'],
  })

export const pdfParagraphs = (bytes) =>
  run('pdftotext', ['-', '-'], bytes)
    .split('\f')
    .flatMap((page, index) => page.split('\n\n').map((text) => ({ text, place: index + 1 })))

export const pandocTree = (bytes, format) =>
  JSON.parse(run('pandoc', ['-f', format, '-t', 'json'], bytes)).blocks

/** Every node of pandoc's tree, outermost first. */
export function* nodesOf(value) {
  if (value?.t) yield value
  if (value && typeof value === 'object') for (const child of Object.values(value)) yield* nodesOf(child)
}

/** Stands for a picture, a formula or a note, which have no text to copy. */
const NO_TEXT = '\0'

function textOf(inlines) {
  const parts = inlines.map(({ t: type, c: content }) => {
    if (type === 'Str') return content
    if (type === 'Code') return content[1]
    if (type === 'Space' || type === 'SoftBreak') return ' '
    if (type === 'LineBreak') return '\n'
    if (type === 'RawInline') return /^<br/i.test(content[1]) ? '\n' : ''
    if (['Image', 'Math', 'Note'].includes(type)) return NO_TEXT
    return textOf(['Link', 'Span', 'Quoted', 'Cite'].includes(type) ? content[1] : content)
  })
  return parts.join('')
}

export function pandocParagraphs(blocks, place) {
  return [...nodesOf(blocks)].flatMap(({ t: type, c: content }) => {
    if (type === 'CodeBlock') return { text: content[1], place }
    if (!['Para', 'Plain', 'Header'].includes(type)) return []
    return textOf(type === 'Header' ? content[2] : content)
      .split(NO_TEXT)
      .map((text) => ({ text, place }))
  })
}
