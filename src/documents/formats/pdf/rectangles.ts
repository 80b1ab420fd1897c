import type { Span } from '../../../locate/fold.js'
import type { Rectangle } from '../../quotes/types.js'
import type { PlacedRun } from './file.js'

/** How far letters reach below the baseline, in units of the font's size. */
const DESCENT = 0.2
/** Runs on one line are one rectangle unless they are further apart than this, in the same units. */
const MAX_SPACE = 2

/** PDF.js gives the width of a run and not of its letters, so those are estimated. */
function widthOf(text: string): number {
  let width = 0
  for (const letter of text) {
    if (/[ fijlrtI.,:;'!()-]/.test(letter)) width += 0.3
    else width += /[mw\p{Lu}]/u.test(letter) ? 0.72 : letter > '\u2e80' ? 1 : 0.5
  }
  return width
}

function rectangleOf(page: number, run: PlacedRun, { start, end }: Span): Rectangle {
  const { text, left, right, y, fontSize, angle, isRightToLeft, isMonospaced } = run
  const shareAt = (offset: number): number => {
    const head = text.slice(0, Math.max(0, offset - run.start))
    const share = isMonospaced ? head.length / text.length : widthOf(head) / widthOf(text)
    return isRightToLeft ? 1 - share : share
  }
  const corners = [shareAt(start), shareAt(end)].flatMap((share) =>
    [-DESCENT * fontSize, (1 - DESCENT) * fontSize].map((up) => {
      const along = share * (right - left)
      return {
        x: left + along * Math.cos(angle) - up * Math.sin(angle),
        y: y + along * Math.sin(angle) + up * Math.cos(angle),
      }
    }),
  )
  return around(page, corners)
}

function around(page: number, points: { x: number; y: number }[]): Rectangle {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)]
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { page, x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }
}

const cornersOf = ({ x, y, width, height }: Rectangle): { x: number; y: number }[] => [
  { x, y },
  { x: x + width, y: y + height },
]

const continuesLine = (line: Rectangle, next: Rectangle): boolean =>
  Math.abs(next.y - line.y) < line.height / 2 &&
  Math.abs(next.x - line.x - line.width) < MAX_SPACE * line.height

const rounded = (value: number): number => Math.round(value * 100) / 100

/** A rectangle for each line of a span of a page's text. */
export function rectanglesOf(page: number, runs: PlacedRun[], span: Span): Rectangle[] {
  const lines: Rectangle[] = []
  for (const run of runs) {
    if (run.start >= span.end || run.start + run.text.length <= span.start) continue
    const [line, next] = [lines.at(-1), rectangleOf(page, run, span)]
    if (line && continuesLine(line, next))
      lines[lines.length - 1] = around(page, [line, next].flatMap(cornersOf))
    else lines.push(next)
  }
  return lines.map(({ x, y, width, height }) => ({
    page,
    x: rounded(x),
    y: rounded(y),
    width: rounded(width),
    height: rounded(height),
  }))
}
