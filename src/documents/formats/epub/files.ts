// The XML files of a book. Each is parsed once, and all share the limits.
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
import { type ChapterText, render } from './rendered.js'

export interface BookFile {
  path: string
  root: Element
  rendered(): ChapterText
}

interface Files {
  markupAt(path: string): string
  open(path: string | undefined): BookFile
}

/** Of all chapters that are read. Their search forms take some 25 bytes a character. */
const MAX_TEXT = MAX_MARKUP_BYTES

export const named = (root: Element, name: string): Element[] =>
  elementsOf(root).filter((element) => element.localName === name)

/** A name inside the archive. Nothing here ever becomes a path on disk or an address to fetch. */
export function resolvePath(reference: string, from: string): string | undefined {
  const base = `epub://book/${from.split('/').map(encodeURIComponent).join('/')}`
  const url = URL.canParse(reference, base) ? new URL(reference, base) : undefined
  return url?.href.startsWith('epub://book/') ? percentDecode(url.pathname.slice(1)) : undefined
}

export function filesOf(document: Content): Files {
  const entryAt = unzipMarkup(document)
  const parsed = new Map<string, () => BookFile>()
  const spend = nodeMeter(document.options, 'The EPUB')
  let textLength = 0
  const countText = (length: number): void => {
    textLength += length
    checkSize("The EPUB's text", textLength, maxBytesOf(document.options, MAX_TEXT))
  }
  const encrypted = new Set<string | undefined>()

  function markupAt(path: string): string {
    const bytes = entryAt(path) ?? badDocument(`The EPUB lacks ${path || 'a package document'}`)
    checkSize(`The EPUB's ${path}`, bytes.length, maxBytesOf(document.options, MAX_MARKUP_BYTES))
    return decodeText(bytes, { markup: 'xml' }).text
  }

  function parse(path: string): BookFile {
    const { root } = parseXml(markupAt(path), document.options, `The EPUB's ${path}`, spend)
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
  return { markupAt, open }
}
