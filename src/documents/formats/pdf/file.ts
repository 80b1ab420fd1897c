import { getDocumentProxy } from 'unpdf'
import { checkSize, MAX_MARKUP_BYTES, maxBytesOf } from '../../limits.js'
import type { Content } from '../../reader.js'
import { inColumns, type TextRun } from './columns.js'
import { checkInflation } from './inflation.js'

export type PdfProxy = Awaited<ReturnType<typeof getDocumentProxy>>
type TextContent = Awaited<ReturnType<Awaited<ReturnType<PdfProxy['getPage']>>['getTextContent']>>

/** Of one page, for finding its columns and a passage's rectangles. */
const MAX_RUNS = 50_000

/** A run, with what it takes to place each of its letters. */
export interface PlacedRun extends TextRun {
  /** Its offset in the page's text. */
  start: number
  /** Of its baseline, in radians. */
  angle: number
  isRightToLeft: boolean
  isMonospaced: boolean
}

export interface PageText {
  /** In the order that the file has it. */
  text: string
  columns: string[]
  runs: PlacedRun[]
}

/** A PDF that is open in PDF.js. */
export interface PdfFile {
  proxy: PdfProxy
  /** Each page is read once. */
  textOf(page: number): Promise<PageText>
  /** Why some text of the pages that were read is lacking, if any is. */
  unreadable(): string | undefined
}

async function readPage(proxy: PdfProxy, number: number, count: (size: number) => void): Promise<PageText> {
  // `getTextContent` iterates this stream, which Safari before 27 cannot.
  const reader: ReadableStreamDefaultReader<TextContent> = (await proxy.getPage(number))
    .streamTextContent()
    .getReader()
  let text = ''
  const runs: PlacedRun[] = []
  const fonts: TextContent['styles'] = {}
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    Object.assign(fonts, chunk.value.styles)
    for (const item of chunk.value.items.filter((item) => 'str' in item)) {
      const { str, transform, width, height, hasEOL } = item
      const [cosine, sine, , , left, y] = transform
      if (str.trim() && runs.length < MAX_RUNS)
        runs.push({
          text: str,
          left,
          right: left + width,
          y,
          fontSize: height,
          start: text.length,
          angle: Math.atan2(sine, cosine),
          isRightToLeft: item.dir === 'rtl',
          isMonospaced: fonts[item.fontName]?.fontFamily === 'monospace',
        })
      const more = hasEOL ? `${str}\n` : str
      count(more.length)
      text += more
    }
  }
  return { text, columns: inColumns(runs), runs }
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

  const texts = new Map<number, Promise<PageText>>()
  let length = 0
  const count = (size: number): void => {
    length += size
    checkSize("The PDF's text", length, Math.max(MAX_MARKUP_BYTES, maxBytesOf(options, 0)))
  }
  return {
    proxy,
    textOf(page) {
      if (!texts.has(page)) texts.set(page, readPage(proxy, page, count))
      return texts.get(page) as Promise<PageText>
    },
    unreadable: () =>
      lackingCMap &&
      `Some of the PDF's text cannot be read, as a font needs the external CMap ${lackingCMap}; save it with its fonts embedded`,
  }
}
