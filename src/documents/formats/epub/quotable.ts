import { BLOCK_BREAK, countBelow } from '../../../locate/fold.js'
import type { ElementTest } from '../../quotes/exclude.js'
import { viewsOfTree } from '../../quotes/views.js'
import type { Quotable } from '../../reader.js'
import type { Book, Chapter } from './book.js'
import { type ChapterPoint, rangeCfi } from './ranges.js'

/** The chapters as one text, in the order of the spine. */
export function quotableOf(book: Book, isExcluded: ElementTest): Quotable {
  const { sound, problem } = book.chapters()
  const views = sound.map(({ file }) => viewsOfTree(file.rendered().flat, isExcluded))
  const starts = [0]
  for (const { text } of views) starts.push((starts.at(-1) as number) + text.length + BLOCK_BREAK.length)
  const pointAt = (offset: number): ChapterPoint => {
    const index = countBelow(starts, offset + 1) - 1
    return { chapter: sound[index] as Chapter, offset: offset - (starts[index] as number) }
  }
  return {
    text: views.map(({ text }) => text).join(BLOCK_BREAK),
    withoutAsides: views.map(({ withoutAsides }) => withoutAsides).join(BLOCK_BREAK),
    obstacle: problem,
    locate({ start, end }) {
      const from = pointAt(start)
      return { fragment: rangeCfi(from, pointAt(end)), browserFollows: false, file: from.chapter.file.path }
    },
  }
}
