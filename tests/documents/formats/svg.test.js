import { openDocument, select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { anchorsOf, hasStatuses, linksOf } from '../../support/following.js'

test.each([
  ['dot', '<circle id="dot"'],
  ['near', 'viewBox="1 1 2 2"'],
  ['svgView(viewBox(0,5,10,10))', 'viewBox="0 5 10 10" preserveAspectRatio="none"'],
  ['svgView(transform(scale(5)))', 'viewBox="0 0 20 10" preserveAspectRatio="none" transform="scale(5)"'],
  ['xywh=percent:50,0,50,50', 'width="100" height="50" viewBox="10 0 10 5"'],
])('SVG #%s', async (fragment, markup) => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100" viewBox="0 0 20 10" preserveAspectRatio="none"><view id="near" viewBox="1 1 2 2"/><circle id="dot"/></svg>'
  expect((await select(`a.svg#${fragment}`, svg))[0].markup.split('>')[0]).toContain(markup)
})

const picture =
  '<svg xmlns="http://www.w3.org/2000/svg" width="20">\n<g id="a" fill="url(#b)"/><use href="#a"/></svg>'

hasStatuses('svg', picture, {
  found: ['a', 'xywh=0,0,5,5', 'element(/1/1)'],
  missing: ['b', 'xywh=900,0,5,5'],
  malformed: ['svgView(viewBox(1))'],
})

test('anchors and links', async () => {
  expect(await anchorsOf('svg', picture)).toEqual(['2 a'])
  expect(await linksOf('svg', picture)).toEqual([
    ['#b', '#b)'],
    ['#a', '#a"'],
  ])
})

test('a view leaves the open picture as it was', async () => {
  const document = await openDocument(picture, { type: 'svg' })
  const before = await document.follow('#element(/1)')
  await document.follow('#xywh=0,0,5,5')
  expect(await document.follow('#element(/1)')).toEqual(before)
})
