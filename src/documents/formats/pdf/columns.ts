// A PDF stores a table row by row, and a reader may copy it down a column.

/** Text on one baseline, in the page's units, with `y` going up. */
export interface TextRun {
  text: string
  left: number
  right: number
  y: number
  fontSize: number
}

// In units of the font's size.
const SAME_LINE = 0.5
const WORD_SPACE = 0.1
const CELL_SPACE = 0.9
const ROW_SPACE = 8

const MAX_COLUMNS = 64

/** Joins the runs that only a space parts. */
function cellsOf(runs: TextRun[]): TextRun[] {
  const cells: TextRun[] = []
  for (const run of runs) {
    const last = cells.at(-1)
    const gap = last ? (run.left - last.right) / run.fontSize : Infinity
    if (last && Math.abs(gap) < CELL_SPACE && Math.abs(run.y - last.y) < SAME_LINE * run.fontSize) {
      last.text += gap > WORD_SPACE ? ` ${run.text}` : run.text
      last.right = run.right
    } else cells.push({ ...run })
  }
  return cells
}

/** How far a cell is below another, and out of line with it; infinite if it is not below it. */
function distanceBelow(above: TextRun, cell: TextRun): number {
  const drop = (above.y - cell.y) / cell.fontSize
  const isBelow = drop > SAME_LINE && drop < ROW_SPACE && cell.left < above.right && above.left < cell.right
  return isBelow ? drop + Math.abs(cell.left - above.left) / cell.fontSize : Infinity
}

/** The text of each column of a page, from the top down. */
export function inColumns(runs: TextRun[]): string[] {
  const columns: { text: string; last: TextRun }[] = []
  for (const cell of cellsOf(runs).sort((a, b) => b.y - a.y)) {
    const open = columns.slice(-MAX_COLUMNS)
    const distances = open.map(({ last }) => distanceBelow(last, cell))
    const least = Math.min(...distances)
    const column = least < Infinity && open[distances.indexOf(least)]
    if (column) Object.assign(column, { text: `${column.text}\n${cell.text}`, last: cell })
    else columns.push({ text: cell.text, last: cell })
  }
  return columns.map(({ text }) => text)
}
