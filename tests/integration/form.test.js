import { expect, test } from 'vitest'
import { start } from '../../examples/form/server.js'
import { ALL_BROWSERS, closedAfterAll, inBrowsers } from '../support/browser.js'

const { url } = closedAfterAll(await start({ port: 0 }))

inBrowsers((tab) => {
  const controls = () => tab.until(() => `${new URLSearchParams(new FormData(document.forms[0]))}`)

  test('a form with no bundler follows the address, and the address follows each kind of control', async () => {
    await tab.page.goto(`${url}?q=owl#?weight=2&rare=true&active=night&seasons=winter&place=town&place=coast`)
    await controls().toBe('q=owl&weight=2&rare=on&active=night&seasons=winter&places=coast&places=town')

    await tab.page.click('[type=reset]')
    await tab.until(() => location.search + location.hash).toBe('')
    await controls().toBe('q=&weight=&active=day&seasons=summer')

    await tab.page.type('[name=q]', 'R&D')
    await tab.page.keyboard.press('Enter')
    await tab.page.type('[name=weight]', '1.05')
    for (const selector of ['[name=rare]', '[value=night]', '[value=winter]']) await tab.page.click(selector)
    await tab.page.select('select', 'forest')
    await tab.hash().toBe('#?q=R%26D&weight=1.05&rare=true&active=night&seasons=summer,winter&place=forest')

    for (const selector of ['[value=summer]', '[value=winter]']) await tab.page.click(selector)
    await tab.text('output').toContain('"seasons":[]')
    await tab.run(() => location.assign('#?q=wren'))
    await controls().toBe('q=wren&weight=&active=day&seasons=summer')
  })

  test('a bad value stays in its control, is marked, and leaves the address', async () => {
    await tab.page.goto(`${url}#?q=owl`)
    await tab.page.type('[name=weight]', '-3')
    await tab.settle()
    const [value, message] = await tab.run(() => {
      const { weight } = document.forms[0]
      return [weight.value, weight.validationMessage]
    })
    expect([value, message]).toEqual(['-3', 'expected at least 0'])
    await tab.text('#problems').toBe('The weight is not used: expected at least 0')
    await tab.hash().toBe('#?q=owl')
    await tab.page.click('[type=reset]')
    await tab.text('#problems').toBe('')
  })

  test('a list whose separator is undefined has none, and a bad item in a box is not dropped in silence', async () => {
    await tab.page.goto(url)
    await tab.run(() => {
      document.body.innerHTML = '<form><input name="tags"><input name="ids"></form>'
      const { bindForm, createStore, defineParams, integer, list, string } = hpurl
      const tags = list(string(), { separator: undefined })
      const ids = list(integer(), { separator: ',', invalid: 'drop' })
      bindForm(document.forms[0], createStore(defineParams({ tags, ids })))
    })
    await tab.page.type('[name=tags]', '~')
    await tab.page.type('[name=ids]', '1,x')
    await tab.hash().toBe('#?tags=%7E%7E')
    await tab.until(() => document.forms[0].ids.validationMessage).toBe('expected an integer')
  })

  test('one text box holds a whole list that has a separator', async () => {
    await tab.page.goto(`${url}#?tags=a,b`)
    await tab.run(() => {
      document.body.innerHTML = '<form><input name="tags"></form>'
      const view = hpurl.defineParams({ tags: hpurl.list(hpurl.string(), { separator: ',' }) })
      hpurl.bindForm(document.forms[0], hpurl.createStore(view))
      document.forms[0].tags.focus()
      document.forms[0].tags.setSelectionRange(3, 3)
    })
    await tab.page.keyboard.type(',c')
    await tab.hash().toBe('#?tags=a,b,c')
  })

  test('a password never reaches the address, and nothing does after the binding is stopped', async () => {
    await tab.page.goto(url)
    await tab.run(() => {
      document.body.innerHTML = '<form><input name="pin" type="password"><input name="note"></form>'
      const view = hpurl.defineParams({ pin: hpurl.string(), note: hpurl.string() })
      window.stopBinding = hpurl.bindForm(document.forms[0], hpurl.createStore(view))
    })
    await tab.page.type('[name=pin]', '1234')
    await tab.page.type('[name=note]', 'a')
    await tab.hash().toBe('#?note=a')
    await tab.run(() => stopBinding())
    await tab.page.type('[name=note]', 'b')
    await tab.settle()
    await tab.hash().toBe('#?note=a')
  })
}, ALL_BROWSERS)
