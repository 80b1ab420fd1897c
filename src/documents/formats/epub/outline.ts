// The anchors and links of a book's chapters, in reading order.
import { formatCfi } from '../../../fragments/conventions/cfi/cfi.js'
import type { Anchor, DocumentLink } from '../../types.js'
import { elementsOf } from '../xml/nodes.js'
import type { Book } from './book.js'
import { stepsDownTo, stepsInto } from './steps.js'

const LINK_ATTRIBUTES = ['href', 'src', 'xlink:href', 'poster', 'data']

/** A book's fragments are CFIs, so each id is given as its element's CFI. */
export const anchorsOf = (book: Book): Anchor[] =>
  book.chapters().sound.flatMap(({ itemref, file }) =>
    elementsOf(file.root)
      .filter((element) => element !== file.root && element.getAttribute('id'))
      .map((element) => ({
        fragment: formatCfi({
          kind: 'cfi',
          path: { steps: [...stepsInto(itemref), ...stepsDownTo(element)] },
        }),
        line: element.lineNumber,
      })),
  )

export const linksOf = (book: Book): DocumentLink[] =>
  book.chapters().sound.flatMap(({ file }) =>
    elementsOf(file.root)
      .flatMap((element) => LINK_ATTRIBUTES.flatMap((name) => element.getAttributeNode(name) ?? []))
      // An attribute stands at the quote before its value.
      .map(({ value, lineNumber, columnNumber = 0 }) => ({
        href: value.trim(),
        file: file.path,
        line: lineNumber,
        column: columnNumber + 1,
      })),
  )
