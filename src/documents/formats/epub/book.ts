import type { Element } from '@xmldom/xmldom'
import { HpurlError } from '../../../base/error.js'
import { nodeMeter } from '../../limits.js'
import { once } from '../../once.js'
import type { Content } from '../../reader.js'
import { checkLimits } from '../xml/parse.js'
import { type BookFile, filesOf, named, resolvePath } from './files.js'

export interface Chapter {
  itemref: Element
  file: BookFile
}

export interface Book {
  packageFile: BookFile
  /** The spine's `itemref` elements. */
  spine: Element[]
  /** Each file of the spine that can be read, once; and why the first of the others cannot. */
  chapters(): { sound: Chapter[]; problem: HpurlError | undefined }
  /** The file that an element refers to: EPUB CFI, "Step Indirection". */
  enter(from: BookFile, element: Element): BookFile | undefined
}

/** The attributes by which an element refers to another document. */
const REFERENCES = new Map<string | null, string[]>([
  ['iframe', ['src']],
  ['embed', ['src']],
  ['object', ['data']],
  ['image', ['xlink:href', 'href']],
  ['use', ['xlink:href', 'href']],
])

/** What is wrong with one chapter leaves the others readable, unless the book is too large. */
function attempt<Result>(work: () => Result): Result | HpurlError {
  try {
    return work()
  } catch (error) {
    if (error instanceof HpurlError && error.code !== 'TOO_LARGE') return error
    throw error
  }
}

export function openBook(document: Content): Book {
  const { markupAt, open } = filesOf(document)
  const rootfile = named(open('META-INF/container.xml').root, 'rootfile')[0]
  const packageFile = open(resolvePath(rootfile?.getAttribute('full-path') ?? '', ''))
  const spine = named(packageFile.root, 'itemref')
  const manifest = new Map(
    named(packageFile.root, 'item').map((item) => [item.getAttribute('id'), item.getAttribute('href')]),
  )

  const referenceOf = (element: Element): string | null | undefined => {
    if (element.localName === 'itemref') return manifest.get(element.getAttribute('idref'))
    const attributes = REFERENCES.get(element.localName)
    return attributes?.map((name) => element.getAttribute(name)).find(Boolean)
  }

  function pathFrom(from: BookFile, element: Element): string | undefined {
    const reference = referenceOf(element)
    const path = reference && resolvePath(reference, from.path)
    return path && !/\.(jpe?g|png|gif|webp|avif|mp[34])$/i.test(path) ? path : undefined
  }

  function chapters(): ReturnType<Book['chapters']> {
    const itemrefs = new Map<string, Element>()
    for (const itemref of spine) {
      const path = pathFrom(packageFile, itemref)
      if (path && !itemrefs.has(path)) itemrefs.set(path, itemref)
    }
    // All are counted before any is parsed, so that a refusal is quick.
    const count = nodeMeter(document.options, 'The EPUB')
    for (const path of itemrefs.keys()) attempt(() => checkLimits(markupAt(path), document.options, count))

    const results = [...itemrefs].map(([path, itemref]) => attempt(() => ({ itemref, file: open(path) })))
    return {
      sound: results.filter((result): result is Chapter => !(result instanceof HpurlError)),
      problem: results.find((result) => result instanceof HpurlError),
    }
  }

  return {
    chapters: once(chapters),
    packageFile,
    spine,
    enter(from, element) {
      const path = pathFrom(from, element)
      return path ? open(path) : undefined
    },
  }
}
