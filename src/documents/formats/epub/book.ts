import type { Element } from '@xmldom/xmldom'
import { HpurlError } from '../../../base/error.js'
import { percentDecode } from '../../../core/decode.js'
import { textOf } from '../../../locate/tree.js'
import { badDocument, checkSize, MAX_MARKUP_BYTES, maxBytesOf, nodeMeter } from '../../limits.js'
import { once } from '../../once.js'
import type { Content } from '../../reader.js'
import { decodeText } from '../../source/decode.js'
import { elementsOf } from '../xml/nodes.js'
import { parseXml } from '../xml/tree.js'
import { unzipMarkup } from './archive.js'
import { type Rendered, render } from './rendered.js'

export interface BookFile {
  path: string
  root: Element
  rendered(): Rendered
}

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

/** Of all chapters that are read. Their search forms take some 25 bytes a character. */
const MAX_TEXT = MAX_MARKUP_BYTES

/** The attributes by which an element refers to another document. */
const REFERENCES = new Map<string | null, string[]>([
  ['iframe', ['src']],
  ['embed', ['src']],
  ['object', ['data']],
  ['image', ['xlink:href', 'href']],
  ['use', ['xlink:href', 'href']],
])

const named = (root: Element, name: string): Element[] =>
  elementsOf(root).filter((element) => element.localName === name)

/** A name inside the archive. Nothing here ever becomes a path on disk or an address to fetch. */
function resolvePath(reference: string, from: string): string | undefined {
  const base = `epub://book/${from.split('/').map(encodeURIComponent).join('/')}`
  const url = URL.canParse(reference, base) ? new URL(reference, base) : undefined
  return url?.href.startsWith('epub://book/') ? percentDecode(url.pathname.slice(1)) : undefined
}

function chaptersOf(book: Book): ReturnType<Book['chapters']> {
  const sound = new Map<BookFile, Chapter>()
  let problem: HpurlError | undefined
  for (const itemref of book.spine) {
    try {
      const file = book.enter(book.packageFile, itemref)
      if (file && !sound.has(file)) sound.set(file, { itemref, file })
    } catch (error) {
      if (!(error instanceof HpurlError) || error.code === 'TOO_LARGE') throw error
      problem ??= error
    }
  }
  return { sound: [...sound.values()], problem }
}

export function openBook(document: Content): Book {
  const entryAt = unzipMarkup(document)
  const parsed = new Map<string, () => BookFile>()
  const spend = nodeMeter(document.options, 'The EPUB')
  let textLength = 0
  const countText = (length: number): void => {
    textLength += length
    checkSize("The EPUB's text", textLength, maxBytesOf(document.options, MAX_TEXT))
  }
  const encrypted = new Set<string | undefined>()

  function parse(path: string): BookFile {
    const name = `The EPUB's ${path}`
    const bytes = entryAt(path) ?? badDocument(`The EPUB lacks ${path || 'a package document'}`)
    checkSize(name, bytes.length, maxBytesOf(document.options, MAX_MARKUP_BYTES))
    const { root } = parseXml(decodeText(bytes, { markup: 'xml' }).text, document.options, name, spend)
    countText(textOf(root).length)
    return { path, root, rendered: once(() => render(root)) }
  }

  function open(path = ''): BookFile {
    if (encrypted.has(path))
      throw new HpurlError('ENCRYPTED_DOCUMENT', `The EPUB's ${path} is encrypted (DRM)`)
    const file = parsed.get(path) ?? once(() => parse(path))
    parsed.set(path, file)
    return file()
  }

  if (entryAt('META-INF/encryption.xml')) {
    for (const cipher of named(open('META-INF/encryption.xml').root, 'CipherReference')) {
      encrypted.add(resolvePath(cipher.getAttribute('URI') ?? '', ''))
    }
  }
  const rootfile = named(open('META-INF/container.xml').root, 'rootfile')[0]
  const packageFile = open(resolvePath(rootfile?.getAttribute('full-path') ?? '', ''))
  const manifest = new Map(
    named(packageFile.root, 'item').map((item) => [item.getAttribute('id'), item.getAttribute('href')]),
  )

  const referenceOf = (element: Element): string | null | undefined => {
    if (element.localName === 'itemref') return manifest.get(element.getAttribute('idref'))
    const attributes = REFERENCES.get(element.localName)
    return attributes?.map((name) => element.getAttribute(name)).find(Boolean)
  }

  const book: Book = {
    chapters: once(() => chaptersOf(book)),
    packageFile,
    spine: named(packageFile.root, 'itemref'),
    enter(from, element) {
      const reference = referenceOf(element)
      const path = reference && resolvePath(reference, from.path)
      return path && !/\.(jpe?g|png|gif|webp|avif|mp[34])$/i.test(path) ? open(path) : undefined
    },
  }
  return book
}
