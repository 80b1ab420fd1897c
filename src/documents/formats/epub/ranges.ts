// Writes the CFI of a passage.
import { formatCfi } from '../../../fragments/conventions/cfi/cfi.js'
import type { CfiPath } from '../../../fragments/conventions/cfi/cfi-path.js'
import { pointAt } from '../../../locate/flatten.js'
import type { Chapter } from './book.js'
import { pathTo, stepsInto } from './steps.js'

/** An offset in a chapter's rendered text. */
export interface ChapterPoint {
  chapter: Chapter
  offset: number
}

/** An assertion grows until its text stands only once in the chapter. */
const ASSERTION_LENGTHS = [32, 64, 128]

const collapsed = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/^\p{Cs}|\p{Cs}$/gu, '')
    .trim()

/**
 * An end asserts the passage's own text, which stays when something is put before or after it. What stands outside
 * is asserted only to tell the passage from a copy.
 */
function assertionAt(
  { chapter, offset }: ChapterPoint,
  side: 'start' | 'end',
  room: number,
): Partial<CfiPath> {
  const { flat, unspaced } = chapter.file.rendered()
  const before = (length: number): string => collapsed(flat.text.slice(Math.max(0, offset - length), offset))
  const after = (length: number): string => collapsed(flat.text.slice(offset, offset + length))
  const assertions = [0, ...ASSERTION_LENGTHS].flatMap((outer) =>
    (outer ? [outer] : ASSERTION_LENGTHS).map((length) => {
      const inner = Math.min(length, room)
      return side === 'start'
        ? { before: before(outer), after: after(inner) }
        : { before: before(inner), after: after(outer) }
    }),
  )
  const standsOnce = ({ before, after }: { before: string; after: string }): boolean => {
    const asserted = (before + after).replaceAll(' ', '')
    return unspaced().indexOf(asserted) === unspaced().lastIndexOf(asserted)
  }
  return assertions.find(standsOnce) ?? assertions[0] ?? {}
}

function pathOf(point: ChapterPoint, side: 'start' | 'end', room: number): CfiPath {
  const { itemref, file } = point.chapter
  const { steps, offset } = pathTo(...pointAt(file.rendered().flat, point.offset, side))
  return { steps: [...stepsInto(itemref), ...steps], offset, ...assertionAt(point, side, room) }
}

export function rangeCfi(from: ChapterPoint, to: ChapterPoint): string {
  const room = from.chapter === to.chapter ? to.offset - from.offset : Infinity
  const [start, end] = [pathOf(from, 'start', room), pathOf(to, 'end', room)]
  // Each end keeps at least its own step into the text.
  const shared = start.steps.findIndex(({ index }, at) => index !== end.steps[at]?.index || index % 2)
  const steps = start.steps.slice(0, shared)
  // The parent cannot end with a "!", so the ends begin with it.
  const { enters, ...last } = steps.pop() ?? { index: 0 }
  const local = (path: CfiPath): CfiPath => ({
    ...path,
    steps: path.steps.slice(shared),
    entersFirst: enters,
  })
  return formatCfi({
    kind: 'cfi',
    path: { steps: [...steps, last] },
    range: { start: local(start), end: local(end) },
  })
}
