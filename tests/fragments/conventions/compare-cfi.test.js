import { compareCfi } from 'hpurl/fragments'
import { expect, test } from 'vitest'

test('CFIs sort as they come in the book', () => {
  const paths = [
    '/6/2!/4',
    '/6/2!/4/1:2',
    '/6/2!/4,/1:2,/1:5',
    '/6/2!/4/1:10[x]',
    '/6/2!/4/2@9:1',
    '/6/2!/4/2@1:2',
    '/6/2!/4/2~0',
    '/6/2!/4/10',
    '/6/10',
  ]
  const cfis = paths.map((path) => `epubcfi(${path})`)
  expect(cfis.toReversed().sort(compareCfi)).toEqual(cfis)
})
