import { deflateSync } from 'node:zlib'
import { PDFDocument, PDFName } from 'pdf-lib'
import { expect, test } from 'vitest'
import { refused, workspace } from '../support/command.js'

const { hpurl, save } = workspace()

/** Each two bytes of run-length code stand for 128 spaces, so this page's content is 4 GB. */
async function pdfBomb() {
  const pdf = await PDFDocument.create()
  const runs = deflateSync(Buffer.alloc(2 ** 26, Buffer.from([129, 32])))
  const content = pdf.context.stream(runs, { Filter: ['FlateDecode', 'RunLengthDecode'] })
  pdf.addPage().node.set(PDFName.of('Contents'), pdf.context.register(content))
  return pdf.save()
}

test('a small PDF that grows to gigabytes is too large, from a file or a pipe', async () => {
  const input = await pdfBomb()
  save('bomb.pdf', input)
  expect(hpurl(['cite', 'bomb.pdf', 'owl'])).toEqual(refused('TOO_LARGE'))
  expect(hpurl(['select', '#page=1'], { input })).toEqual(refused('TOO_LARGE'))
})
