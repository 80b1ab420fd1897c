import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { openDocument } from '../../dist/documents/index.js'
import { enter, faultsOf } from '../support/sites.js'

const TAGS = `<object data="a.pdf"></object> <q cite=b.html>é</q> <video poster=" c.png "></video>
<img srcset="d,1.png 1x, e.png 2x" style="background: url(&quot;f g.png&quot;)"> <div href="none">
<style>/* url(none) */ p { background: url('h.png') }</style>`
const WRITTEN = ['a.pdf', 'b.html', 'c.png', 'd,1.png', 'e.png', 'f g.png', 'h.png']
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
<style><![CDATA[@import "a.css";]]></style><image xlink:href="b.png"/><g fill="url(#c)"/></svg>`

test.each([
  ['page.html', TAGS, WRITTEN],
  ['page.xhtml', TAGS, WRITTEN],
  ['page.md', `<div>\n${TAGS}`, WRITTEN],
  ['picture.svg', PICTURE, ['a.css', 'b.png', '#c']],
])('check and openDocument find the same links in %s', async (name, text, hrefs) => {
  enter({ [name]: text })
  const links = await (await openDocument(text, { type: name.split('.')[1] })).links()
  expect(links.map(({ href }) => href)).toEqual(hrefs)
  expect((await check()).problems.map(({ link: href, line, column }) => ({ href, line, column }))).toEqual(
    links,
  )
})

test("a style sheet's addresses start at the sheet", async () => {
  const css = `@import "base.css"; a { background: url(../owl.png), url(owl.png); filter: url(#blur) }
    b { background: url(old.png) } /* hpurl-ignore */`
  const site = { 'index.html': '<link href=css/a.css>', 'owl.png': '', 'css/base.css': '', 'css/a.css': css }
  expect(await faultsOf(site)).toEqual(['MISSING_FILE owl.png'])
})

test('a NUL does not split a link in two', async () => {
  enter({ 'a.md': '[x](a\0b) [x](c)' })
  expect((await check()).problems.map(({ link }) => link)).toEqual(['a\ufffdb', 'c'])
})
