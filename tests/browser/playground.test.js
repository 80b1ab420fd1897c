import axe from 'axe-core'
import { generateKeyPair } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { buildPlayground } from '../../playground/site.js'
import { listen, serve } from '../../scripts/site.js'
import { closedAfterAll, inBrowsers } from '../support/browser.js'

// Under a sub-path, as a static host might serve it.
const files = Object.entries(await buildPlayground()).map(([name, content]) => [`some/path/${name}`, content])
const server = closedAfterAll(await serve(Object.fromEntries(files)))
const url = `${server.url}some/path/index.html`

inBrowsers((tab) => {
  const field = (id) => tab.until((name) => document.getElementById(name).value, id)
  const paste = (id, value) =>
    tab.run(
      (name, text) => {
        Object.assign(document.getElementById(name), { value: text }).dispatchEvent(new Event('input'))
      },
      id,
      value,
    )
  const example = (title) =>
    tab.run(
      (text) =>
        [...document.querySelectorAll('#gallery button')]
          .find((button) => button.textContent === text)
          .click(),
      title,
    )
  const drop = (name, content) =>
    tab.run(
      (fileName, text) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([text], fileName))
        dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }))
      },
      name,
      content,
    )
  const selectText = (selector, from, to) =>
    tab.run(
      (query, start, end) => {
        const page = document.querySelector('iframe')?.contentDocument ?? document
        const node = page.querySelector(query)
        page.getSelection().setBaseAndExtent(node.firstChild, start, node.firstChild, end)
        node.dispatchEvent(new MouseEvent('mouseup', { bubbles: true }))
      },
      selector,
      from,
      to,
    )
  const everythingStored = async () => {
    await tab.settle()
    return tab.run(() =>
      JSON.stringify([
        navigation.entries().map((entry) => decodeURIComponent(entry.url)),
        history.state,
        { ...localStorage },
        { ...sessionStorage },
        document.cookie,
      ]),
    )
  }

  test('a pasted link is explained, edited in the table, and kept over a reload', async () => {
    await tab.page.goto(url)
    await paste('link', 'https://a.example/m.mp4?s=1#t=10,20?keep=%7e&q=owl')
    await tab.text('#readings li').toContain('from 10 s to 20 s')
    await tab.text('#server-parts').not.toContain('owl')
    await tab.page.focus('[aria-label="Value 2"]')
    await tab.page.keyboard.press('End')
    await tab.page.keyboard.type('s & co')
    await tab.hash().toContain('co')
    await tab.page.reload()
    await field('link').toBe('https://a.example/m.mp4?s=1#t=10,20?keep=%7e&q=owls+%26+co')
  })

  test('signing lights up the scope, an edit fails, and the key stays out of the address', async () => {
    const { privateKey, publicKey } = await generateKeyPair()
    await tab.page.goto(`${url}#?tab=sign`)
    await paste('private-key', privateKey)
    await tab.page.click('[value=search]')
    await tab.text('[data-covered=false] code').toBe('?lang=en')
    await tab.page.click('#sign-link')
    await tab.text('#verdict').toMatch(/^Verified/)
    await tab
      .text('#canonical')
      .toBe('https://shop.example:/birds?#results?!=95&page=2&q=snowy+owl&sort=price')
    await field('public-key').toBe(publicKey)
    await paste(
      'link',
      await tab.run(() => document.getElementById('link').value.replace('page=2', 'page=3')),
    )
    await tab.text('#verdict').toMatch(/^BAD_SIGNATURE/)
    await paste('public-key', privateKey)
    await tab.text('#verdict').toContain('not a private key')
    await paste('link', privateKey)
    expect(await everythingStored()).not.toMatch(/PRIVATE|MC4CAQ/)
  })

  test('a value is packed and sealed, and the plaintext stays out of the address', async () => {
    await tab.page.goto(`${url}#?tab=values`)
    await paste('pack-value', 'la '.repeat(200))
    await tab.text('#pack-sizes').toMatch(/Percent-encoded: 1,006 characters.*Packed: \d\d characters/)
    await tab.page.click('#pack')
    await paste('seal-value', 'hush-hush')
    await tab.page.click('#seal')
    await field('link').toMatch(/&doc=z.*&sealed=s/)
    await paste('seal-value', '')
    await tab.page.click('#unseal')
    await field('seal-value').toBe('hush-hush')
    const stored = await everythingStored()
    for (const secret of ['hush', await tab.run(() => document.getElementById('seal-key').value)])
      expect(stored).not.toContain(secret)
    await paste('seal-context', 'other')
    await tab.page.click('#unseal')
    await tab.text('#seal-note').toContain('Cannot unseal')
  })

  test('a QR code, or a plain message', async () => {
    await tab.page.goto(url)
    await tab.page.click('#show-qr')
    await paste('link', 'x'.repeat(2953))
    await tab.until(() => document.querySelector('#qr svg')?.viewBox.baseVal.width).toBe(185)
    await paste('link', 'x'.repeat(2954))
    await tab.text('#qr').toContain('Too long for a QR code')
  })

  test.each([
    ['a.txt', 'a cat\r\nand a cat', '#viewer pre', 13, 16, 'a.txt#:~:text=and%20a-,cat', 'mark'],
    ['a b.json', '{"x": "cat", "y": "cat"}', '#viewer pre', 19, 22, 'a%20b.json#/y', 'mark'],
    ['a.CSV', 'a;b\n1;cat', '#viewer tr:last-child td:last-child', 0, 3, 'a.CSV#cell=2,2', '.marked'],
  ])(
    '%s: a selection gives its link, and the link marks it',
    async (name, content, selector, from, to, link, mark) => {
      await tab.page.goto(url)
      await drop(name, content)
      await tab.text(selector).toContain('cat')
      await tab.text('#file-note').toContain(name)
      await selectText(selector, from, to)
      await field('link').toBe(link)
      await tab.text(mark).toContain('cat')
    },
  )

  test('an HTML file is sandboxed, and loads nothing', async () => {
    const requests = []
    const outside = await listen((request, response) => response.end(`${requests.push(request.url)}`))
    await tab.page.goto(url)
    await drop(
      'a.html',
      `<script>top.ran = true</script><img src="${outside.url}" onerror="top.ran = true"><style>@import "${outside.url}"</style>
      <meta http-equiv="refresh" content="0;url=${outside.url}"><a href="javascript:top.ran = true">x</a><p>one two three four five</p>`,
    )
    await tab
      .until(() => document.querySelector('iframe')?.contentDocument.querySelector('p')?.textContent)
      .toContain('one')
    await tab.text('#file-note').toContain('a.html')
    await selectText('p', 4, 23)
    await field('link').toBe('a.html#:~:text=two%20three%20four%20five')
    await tab
      .until(() => [...(frames[0].CSS.highlights.get('hpurl') ?? [])].join())
      .toBe('two three four five')
    outside.close()
    expect([await tab.run(() => [window.ran ?? false, frames[0].document.links.length]), requests]).toEqual([
      [false, 0],
      [],
    ])
    // The browsers report what they blocked.
    tab.errors.splice(0)
  })

  test('bad input gives a message in place, and markup stays text', async () => {
    await tab.page.goto(`${url}#?tab=nope&scope=999&sample=__proto__`)
    for (const link of ['javascript:alert(1)#<img src=x>?<b>=<i>', '%', '#?', '#:~:', '//[#epubcfi(', '']) {
      await paste('link', link)
      expect(
        await tab.run(() => [
          document.querySelectorAll('a, img, b, i').length,
          document.querySelector('#readings li') !== null,
        ]),
      ).toEqual([0, true])
    }
    await drop('a.bin', 'ab\0\0\0')
    await tab.text('#file-note').toContain('binary')
    await paste('link', '#/a')
    await drop('a.json', '{"a":')
    await tab.text('#file-note').toContain('The JSON is broken')
  })

  test('the tabs work by keyboard', async () => {
    await tab.page.goto(url)
    await tab.page.focus('#tab-read')
    for (const key of ['ArrowRight', 'Tab', 'Enter']) await tab.page.keyboard.press(key)
    await field('private-key').toContain('BEGIN PRIVATE KEY')
  })

  test.each(['light', 'dark'])('every example works, fits 375 px and passes axe in %s', async (scheme) => {
    const EXPECTED = {
      'App state': ['#readings', 'results'],
      Signed: ['#verdict', 'Verified'],
      Tampered: ['#verdict', 'BAD_SIGNATURE'],
      Expired: ['#verdict', 'EXPIRED'],
      Packed: ['#pack-note', 'holds'],
      Quote: ['#file-note', 'owls.html: 1 marked'],
      'CSV cells': ['.marked', 'Grey heron'],
      'JSON value': ['mark', 'Osprey'],
      Lines: ['mark', '06:40'],
      Video: ['#readings', '90 s'],
      PDF: ['#readings', 'page 12'],
      Map: ['#readings', 'latitude 60.17'],
    }
    await tab.page.setViewport({ width: 375, height: 800 })
    await tab.page.goto(url)
    await tab.run(axe.source)
    await tab.run((value) => document.documentElement.style.setProperty('color-scheme', value), scheme)
    expect(
      await tab.run(() =>
        [...document.querySelectorAll('#gallery button')].map((button) => button.textContent),
      ),
    ).toEqual(Object.keys(EXPECTED))
    for (const [title, [selector, text]] of Object.entries(EXPECTED)) {
      await example(title)
      await tab.text(selector).toContain(text)
      const findings = await tab.run(async () => {
        const { violations } = await window.axe.run({ iframes: false, preload: false })
        return violations
          .filter(({ impact }) => /serious|critical/.test(impact))
          .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
      })
      expect([title, findings, await tab.run(() => document.documentElement.scrollWidth <= 375)]).toEqual([
        title,
        [],
        true,
      ])
    }
  })
})
