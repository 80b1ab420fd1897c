import { cite, select } from 'hpurl/documents'
import { format } from 'hpurl/fragments'
import { element } from './dom.js'
import { type OpenFile, onSelection, scrollToMark, type Viewer } from './viewer.js'

const MAX_MARKS = 1000
const MAX_ATTEMPTS = 20

/** The citation of this very occurrence, or else its position. */
async function fragmentFor({ text, type }: OpenFile, start: number, end: number): Promise<string> {
  for (let occurrence = 1; occurrence <= MAX_ATTEMPTS; occurrence++) {
    const fragment = await cite(text, text.slice(start, end), { type, occurrence }).catch(() => undefined)
    if (fragment === undefined) break
    const [target] = await select(`#${fragment}`, text, { type })
    if (target && (target.start ?? end) < end && (target.end ?? start) > start) return fragment
  }
  const position = (offset: number): number => [...text.slice(0, offset).replaceAll('\r\n', '\n')].length
  return format({ kind: 'text-range', unit: 'char', start: position(start), end: position(end) })
}

export const textViewer: Viewer = async (file, onSelect) => {
  const node = element('pre', { tabIndex: 0, role: 'group', ariaLabel: file.name }, file.text)
  onSelection(node, (range) => {
    const before = new Range()
    before.setStart(node, 0)
    before.setEnd(range.startContainer, range.startOffset)
    const start = `${before}`.length
    const end = start + `${range}`.length
    onSelect(() => fragmentFor(file, start, end))
  })
  return {
    node,
    mark(targets) {
      const pieces: (Node | string)[] = []
      let at = 0
      for (const { start, end = 0 } of targets
        .slice(0, MAX_MARKS)
        .sort((a, b) => (a.start ?? 0) - (b.start ?? 0))) {
        if (start === undefined || start < at) continue
        pieces.push(file.text.slice(at, start), element('mark', {}, file.text.slice(start, end)))
        at = end
      }
      node.replaceChildren(...pieces, file.text.slice(at))
      scrollToMark(node, node.querySelector('mark'))
    },
  }
}
