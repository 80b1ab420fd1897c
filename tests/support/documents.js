import { strToU8, zipSync } from 'fflate'
import { PDFDocument, PDFName, StandardFonts } from 'pdf-lib'

export const xhtml = (body) =>
  `<html xmlns="http://www.w3.org/1999/xhtml"><head><title>T</title></head><body id="b">${body}</body></html>`

export function epubOf(packageDocument, files, extra = {}) {
  const container = `<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>`
  const texts = { 'META-INF/container.xml': container, 'book/content.opf': packageDocument, ...extra }
  for (const [name, text] of Object.entries(files)) texts[`book/${name}`] = text
  const entries = Object.entries(texts).map(([name, text]) => [name, strToU8(text)])
  return zipSync({
    mimetype: [strToU8('application/epub+zip'), { level: 0 }],
    ...Object.fromEntries(entries),
  })
}

/** A book with one chapter for each body. */
export function bookOf(bodies, extra) {
  const items = bodies.map(
    (_, n) => `<item id="c${n}" href="text/ch%20${n}.xhtml" media-type="application/xhtml+xml"/>`,
  )
  const spine = bodies.map((_, n) => `<itemref id="r${n}" idref="c${n}"/>`)
  const opf = `<package xmlns="http://www.idpf.org/2007/opf"><metadata/><manifest>${items.join('')}</manifest><spine>${spine.join('')}</spine></package>`
  return epubOf(opf, Object.fromEntries(bodies.map((body, n) => [`text/ch ${n}.xhtml`, xhtml(body)])), extra)
}

/** A PDF with one page for each text, the destination "last", and an attached a.csv. */
export async function pdfOf(pages, edit = () => {}) {
  const pdf = await PDFDocument.create()
  const font = await pdf.embedFont(StandardFonts.Helvetica)
  for (const text of pages) pdf.addPage().drawText(text, { x: 40, y: 700, size: 10, font })
  pdf.catalog.set(PDFName.of('Dests'), pdf.context.obj({ last: [pdf.getPages().at(-1).ref, 'Fit'] }))
  await pdf.attach(strToU8('a,b\n1,2\n'), 'a.csv')
  edit(pdf)
  return pdf.save({ useObjectStreams: false })
}
