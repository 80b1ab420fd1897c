import type { Target } from 'hpurl/documents'
import { element } from '../dom.js'
import { counted } from '../words.js'
import { fragmentOfSpan } from './citing.js'
import type { OpenFile } from './open-file.js'
import { onSelection } from './selection.js'
import { type OnSelect, scrollToMark, type View } from './viewer.js'

const MAX_MARKS = 1000

type Span = [start: number, end: number]

/** A target's place in the source: its range, or else its first line. */
function spansOf(text: string, targets: Target[]): Span[] {
  const breaks = targets.some(({ start }) => start === undefined) ? [...text.matchAll(/^.*/gm)] : []
  const spans = targets.flatMap(({ start, end, line = 0 }): Span[] => {
    if (start !== undefined) return [[start, end ?? start]]
    const found = breaks[line - 1]
    return found ? [[found.index, found.index + found[0].length]] : []
  })
  return spans.sort(([a], [b]) => a - b)
}

function withMarks(text: string, spans: Span[]): (Node | string)[] {
  const pieces: (Node | string)[] = []
  let at = 0
  for (const [start, end] of spans) {
    if (end < at) continue
    pieces.push(text.slice(at, start), element('mark', {}, text.slice(Math.max(at, start), end)))
    at = end
  }
  return [...pieces, text.slice(at)]
}

export function textViewer(file: OpenFile, onSelect: OnSelect): View {
  const node = element(
    'pre',
    { className: 'pane', tabIndex: 0, role: 'group', ariaLabel: file.name },
    file.text,
  )
  onSelection(node, file.signal, (range) => {
    const before = new Range()
    before.setStart(node, 0)
    before.setEnd(range.startContainer, range.startOffset)
    const start = `${before}`.length
    const end = start + `${range}`.length
    onSelect(() => fragmentOfSpan(file, start, end))
  })
  return {
    node,
    mark(targets) {
      const spans = spansOf(file.text, targets.slice(0, MAX_MARKS))
      // A selection that outlived its text would be taken for a new one.
      if (getSelection()?.containsNode(node, true)) getSelection()?.removeAllRanges()
      node.replaceChildren(...withMarks(file.text, spans))
      scrollToMark(node, node.querySelector('mark'))
      if (targets.length === 0) return ''
      const share = spans.length < targets.length ? ` of ${targets.length}` : ''
      const line = targets[0]?.line ? `, from line ${targets[0].line}` : ''
      const unit = targets[0]?.start === undefined ? 'line' : 'place'
      return `${counted(spans.length, unit)}${share} marked${line}.`
    },
  }
}
