import { expect, test } from 'vitest'
import * as embed from '../../examples/embed/server.js'
import * as table from '../../examples/table/server.js'
import { closedAfterAll, inBrowsers } from '../support/browser.js'

const requests = []
const start = async (example) =>
  closedAfterAll(await example.start({ port: 0, log: (line) => requests.push(line) })).url
const urls = { table: await start(table), embed: await start(embed) }

inBrowsers((tab) => {
  test('table: type, page, Back, Forward, reload, and a new tab', async () => {
    const names = () =>
      [...document.querySelectorAll('td:first-child')].map((cell) => cell.textContent).join()
    await tab.page.goto(urls.table)
    await tab.page.type('#q', 'owl')
    await tab.hash().toBe('#?q=owl')
    await tab.page.select('#sort', 'wingspan')
    await tab.hash().toBe('#?q=owl&sort=wingspan')
    await tab.page.click('[value=forest]')
    await tab.page.click('a[href="#notes"]')
    await tab.hash().toBe('#notes?q=owl&sort=wingspan&tag=forest')
    await tab.run(() => history.go(-2))
    await tab.until(names).toBe('Barn owl,Tawny owl,Snowy owl,Eagle owl')
    await tab.run(() => history.forward())
    await tab.until(names).toBe('Tawny owl,Eagle owl')
    await tab.page.reload()
    await tab.until(names).toBe('Tawny owl,Eagle owl')

    await tab.run(() => document.getElementById('reset').click())
    const second = await tab.browser.newPage()
    await second.goto(await tab.run(() => document.querySelector('#pages a:last-child').href))
    await second.waitForSelector('#results:target')
    expect(await second.evaluate(names)).toBe('Osprey,Skylark,Snowy owl,Tawny owl,Wren')
    await second.close()
  })

  test('table: a filter with no match says so', async () => {
    await tab.page.goto(`${urls.table}#?q=penguin`)
    await tab.text('#none').toContain('No bird matches')
    await tab.page.click('#reset')
    await tab.text('#none').toBe('')
  })

  test('embed: the widget on a second origin follows its settings', async () => {
    await tab.page.goto(urls.embed)
    await tab.text('#reply').toBe('The widget shows Owls seen: 40%.')
    await tab.page.focus('#percent')
    for (let step = 0; step < 5; step++) await tab.page.keyboard.press('ArrowRight')
    await tab.text('#reply').toBe('The widget shows Owls seen: 45%.')
    expect(requests.splice(0).filter((line) => /GET \S+widget.html|[#?]|Owls/.test(line))).toEqual([
      expect.stringMatching(/widget.html Referer: [^#?]+$/),
    ])
  })

  test('embed: the widget also answers a page that is opened on localhost', async () => {
    await tab.page.goto(urls.embed.replace('127.0.0.1', 'localhost'))
    await tab.text('#reply').toBe('The widget shows Owls seen: 40%.')
    requests.length = 0
  })
})
