import { findQuote, follow } from 'hpurl/documents'
import { PDFDocument, StandardFonts } from 'pdf-lib'
import { expect, test } from 'vitest'
import { pdfOf } from '../../support/documents.js'

test('a passage has its page, a rectangle for each line, and a fragment that leads to it', async () => {
  const source = await pdfOf(['Title', 'Barn owls nest in barns and hunt\nat night over open fields'])
  const { match, page, rectangles, fragment } = await findQuote(source, 'barns and hunt at night')
  const font = await (await PDFDocument.create()).embedFont(StandardFonts.Helvetica)
  const widthOf = (text) => font.widthOfTextAtSize(text, 10)
  const about = (points) => expect.closeTo(points, -0.8)
  expect([match, page, rectangles]).toEqual([
    'exact',
    2,
    [
      {
        page: 2,
        x: about(40 + widthOf('Barn owls nest in ')),
        y: 698,
        width: about(widthOf('barns and hunt')),
        height: 10,
      },
      { page: 2, x: 40, y: 674, width: about(widthOf('at night')), height: 10 },
    ],
  ])
  expect(fragment).toMatch(
    /^page=2&zoom=auto,22,744&search=%22barns%20and%20hunt%20at%20night%22&phrase=true$/,
  )
  expect((await follow(`a.pdf#${fragment}`, source)).targets).toMatchObject([
    { page: 2, text: 'barns and hunt\nat night' },
  ])
})

test('the second copy on a page has no search, which would stop at the first', async () => {
  const { fragment } = await findQuote(await pdfOf(['Owls hunt\nOwls hunt']), 'Owls hunt', { occurrence: 2 })
  expect(fragment).toBe('page=1&zoom=auto,22,720')
})

test('a quote runs over a page break, past running heads but not past other lines', async () => {
  const source = await pdfOf([
    'Birds 1\nOwls hunt\n1',
    'Birds 2\nat night. Wrens sing\nloudly in 2020\n2',
    'Birds 3\nand then rest\n3',
  ])
  const { match, text, rectangles } = await findQuote(source, 'Owls hunt at night')
  expect([match, text, rectangles.map(({ page }) => page)]).toEqual(['loose', 'Owls hunt\nat night', [1, 2]])
  expect((await findQuote(source, 'Owls hunt at night. Wrens sing and then rest')).match).toMatch(/near|none/)
})

test('a scan is no reason to say that a quote is not there', async () =>
  expect(findQuote(await pdfOf(['']), 'Owls hunt')).rejects.toMatchObject({
    code: 'BAD_DOCUMENT',
    message: expect.stringContaining('OCR'),
  }))
