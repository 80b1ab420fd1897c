import { getDocumentProxy } from 'unpdf'
import { checkSize, MAX_MARKUP_BYTES, maxBytesOf } from '../../limits.js'
import type { Content } from '../../reader.js'
import { checkInflation } from './inflation.js'

export type PdfProxy = Awaited<ReturnType<typeof getDocumentProxy>>
type TextContent = Awaited<ReturnType<Awaited<ReturnType<PdfProxy['getPage']>>['getTextContent']>>

/** A PDF that is open in PDF.js. */
export interface PdfFile {
  proxy: PdfProxy
  /** Each page is read once. */
  textOf(page: number): Promise<string>
  /** Why some text of the pages that were read is lacking, if any is. */
  unreadable(): string | undefined
}

async function readPage(proxy: PdfProxy, number: number, count: (size: number) => void): Promise<string> {
  // `getTextContent` iterates this stream, which Safari before 27 cannot.
  const reader: ReadableStreamDefaultReader<TextContent> = (await proxy.getPage(number))
    .streamTextContent()
    .getReader()
  let text = ''
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const more = chunk.value.items
      .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
      .join('')
    count(more.length)
    text += more
  }
  return text
}

export async function openPdf({ bytes, options }: Content): Promise<PdfFile> {
  checkInflation(bytes(), options)
  let lackingCMap: string | undefined
  /** PDF.js asks this for the files that it does not bundle. Nothing is fetched. */
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<never> {
      if (kind === 'cMapUrl') lackingCMap ??= filename.replace(/\.bcmap$/, '')
      throw new Error(`${filename} is not bundled`)
    }
  }
  const settings = {
    verbosity: 0,
    isEvalSupported: false,
    useSystemFonts: false,
    disableFontFace: true,
    standardFontDataUrl: undefined,
    cMapUrl: undefined,
    BinaryDataFactory,
  }
  // A copy, because PDF.js takes the buffer away from its owner.
  const proxy = await getDocumentProxy(new Uint8Array(bytes()), settings as object)

  const texts = new Map<number, Promise<string>>()
  let length = 0
  const count = (size: number): void => {
    length += size
    checkSize("The PDF's text", length, Math.max(MAX_MARKUP_BYTES, maxBytesOf(options, 0)))
  }
  return {
    proxy,
    textOf(page) {
      if (!texts.has(page)) texts.set(page, readPage(proxy, page, count))
      return texts.get(page) as Promise<string>
    },
    unreadable: () =>
      lackingCMap &&
      `Some of the PDF's text cannot be read, as a font needs the external CMap ${lackingCMap}; save it with its fonts embedded`,
  }
}
