import type { Target } from 'hpurl/documents'
import { format } from 'hpurl/fragments'
import { button, element } from '../dom.js'
import { counted } from '../words.js'
import { onSelection } from './selection.js'
import { scrollToMark, type Viewer } from './viewer.js'

/** A large table is shown a page at a time. */
const PAGE = { row: 250, column: 50 }
type Axis = keyof typeof PAGE

const covers = ({ row = 0, column = 0, rows }: Target, atRow: number, atColumn: number): boolean =>
  rows?.[atRow - row]?.[atColumn - column] !== undefined

const placeOf = ({ dataset }: HTMLElement): [number, number] => [Number(dataset.row), Number(dataset.column)]

/** A triple click ends at the start of the next cell, which has none of the selected text. */
function hasTextIn(range: Range, cell: HTMLElement): boolean {
  if (!range.intersectsNode(cell)) return false
  const part = new Range()
  part.selectNodeContents(cell)
  if (cell.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset)
  if (cell.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset)
  return `${part}` !== ''
}

function fragmentOfCells(cells: HTMLElement[]): string {
  const [first, last] = [cells[0], cells.at(-1)]
  if (!first || !last) throw new Error('Select text inside the cells.')
  const [[top, from], [bottom, to]] = [placeOf(first), placeOf(last)]
  const columns: [number, number] = [Math.min(from, to), Math.max(from, to)]
  return format({ kind: 'csv', unit: 'cell', selections: [{ rows: [top, bottom], columns }] })
}

function rowOf(fields: string[], row: number, firstColumn: number): HTMLElement {
  const cells = fields.slice(firstColumn - 1, firstColumn - 1 + PAGE.column).map((text, index) => {
    const cell = element('td', {}, text)
    Object.assign(cell.dataset, { row, column: firstColumn + index })
    return cell
  })
  return element('tr', {}, element('th', { scope: 'row' }, `${row}`), ...cells)
}

/** Says which rows or columns are shown, and turns to the others. */
function pager(axis: Axis, total: number, turn: (step: number) => void) {
  const label = element('span', { className: 'note', role: 'status' })
  const earlier = button(`Earlier ${axis}s`, () => turn(-PAGE[axis]))
  const later = button(`Later ${axis}s`, () => turn(PAGE[axis]))
  return {
    node: element('div', { className: 'row', hidden: total <= PAGE[axis] }, earlier, later, label),
    show(first: number): void {
      const last = Math.min(total, first + PAGE[axis] - 1)
      label.textContent = `${first} to ${last} of ${counted(total, axis)}`
      earlier.disabled = first === 1
      later.disabled = last === total
    },
  }
}

export const csvViewer: Viewer = async ({ name, document, signal }, onSelect) => {
  const records = (await document.follow('#row=1-*')).targets[0]?.rows ?? []
  const width = records.reduce((most, fields) => Math.max(most, fields.length), 0)
  const body = element('tbody')
  const pane = element(
    'div',
    { className: 'pane', tabIndex: 0, role: 'group', ariaLabel: name },
    element('table', {}, body),
  )
  const cells = (): HTMLElement[] => [...body.querySelectorAll('td')]
  const first = { row: 1, column: 1 }
  let marked: Target[] = []

  const turner = (axis: Axis) => (step: number) => {
    first[axis] += step
    draw()
    pane.scrollTo(0, 0)
  }
  const rowPager = pager('row', records.length, turner('row'))
  const columnPager = pager('column', width, turner('column'))

  function draw(): void {
    const rows = records.slice(first.row - 1, first.row - 1 + PAGE.row)
    body.replaceChildren(...rows.map((fields, index) => rowOf(fields, first.row + index, first.column)))
    for (const cell of cells())
      cell.classList.toggle(
        'marked',
        marked.some((target) => covers(target, ...placeOf(cell))),
      )
    rowPager.show(first.row)
    columnPager.show(first.column)
  }

  onSelection(pane, signal, (range) => {
    const selected = cells().filter((cell) => hasTextIn(range, cell))
    onSelect(() => fragmentOfCells(selected))
  })
  return {
    node: element('div', { className: 'stack' }, pane, rowPager.node, columnPager.node),
    mark(targets) {
      marked = targets.filter(({ rows }) => rows)
      for (const axis of ['row', 'column'] as const) {
        const wanted = marked[0]?.[axis] ?? first[axis]
        first[axis] = wanted - ((wanted - 1) % PAGE[axis])
      }
      if (getSelection()?.containsNode(pane, true)) getSelection()?.removeAllRanges()
      draw()
      scrollToMark(pane, pane.querySelector('.marked'))
      const count = marked.flatMap(({ rows = [] }) => rows.flat()).length
      return count ? `${counted(count, 'cell')} marked, from row ${marked[0]?.row}.` : ''
    },
  }
}
