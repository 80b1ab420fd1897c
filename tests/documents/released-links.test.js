import { readFileSync } from 'node:fs'
import { openDocument } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { bookOf, pdfOf } from '../support/documents.js'

const { documents } = JSON.parse(readFileSync(new URL('../vectors/citations.json', import.meta.url), 'utf8'))
const MAKERS = { epub: bookOf, pdf: pdfOf }

test.each(documents)('links that an earlier release made into $type resolve as they did', async (vector) => {
  const { type, source, links } = vector
  const document = await openDocument((await MAKERS[type]?.(source)) ?? source, { type })
  for (const { fragment, outcome } of links) expect(await document.follow(`#${fragment}`)).toEqual(outcome)
  await document.close()
})
