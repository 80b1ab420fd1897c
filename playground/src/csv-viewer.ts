import { select, type Target } from 'hpurl/documents'
import { format } from 'hpurl/fragments'
import { element } from './dom.js'
import { onSelection, scrollToMark, type Viewer } from './viewer.js'

/** Of a large table, this much is drawn around the target. */
const MAX_ROWS = 300
const MAX_COLUMNS = 100

function placeOf(node: Node): [row: number, column: number] {
  const cell = (node instanceof Element ? node : node.parentElement)?.closest('td')
  if (!cell) throw new Error('Select text inside the cells.')
  return [Number(cell.parentElement?.dataset.row), cell.cellIndex]
}

const covers = ({ row = 0, column = 0, rows }: Target, atRow: number, atColumn: number): boolean =>
  rows?.[atRow - row]?.[atColumn - column] !== undefined

export const csvViewer: Viewer = async ({ name, text, type }, onSelect) => {
  const records = (await select('#row=1-*', text, { type }))[0]?.rows ?? []
  const body = element('tbody')
  const node = element('div', { tabIndex: 0, role: 'group', ariaLabel: name }, element('table', {}, body))
  onSelection(node, ({ startContainer, endContainer }) =>
    onSelect(() => {
      const [[top, from], [bottom, to]] = [placeOf(startContainer), placeOf(endContainer)]
      return format({
        kind: 'csv',
        unit: 'cell',
        selections: [{ rows: [top, bottom], columns: [Math.min(from, to), Math.max(from, to)] }],
      })
    }),
  )
  return {
    node,
    mark(targets) {
      const skipped = Math.max(0, (targets[0]?.row ?? 0) - MAX_ROWS / 2)
      const rows = records.slice(skipped, skipped + MAX_ROWS).map((fields, index) => {
        const number = skipped + index + 1
        const cells = fields
          .slice(0, MAX_COLUMNS)
          .map((field, column) =>
            element(
              'td',
              { className: targets.some((target) => covers(target, number, column + 1)) ? 'marked' : '' },
              field,
            ),
          )
        const row = element('tr', {}, element('th', { scope: 'row' }, `${number}`), ...cells)
        row.dataset.row = `${number}`
        return row
      })
      body.replaceChildren(...rows)
      scrollToMark(node, node.querySelector('.marked'))
    },
  }
}
