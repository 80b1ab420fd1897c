import { update } from 'hpurl'
import { expect, test } from 'vitest'

export function linkTests(tab, user) {
  test('a pasted link is explained, edited in the table, and kept over a reload', async () => {
    await user.open()
    await user.paste('#link', 'https://a.example/m.mp4?s=1#t=10,20?keep=%7e&q=owl')
    await tab.text('#readings li').toContain('from 10 s to 20 s')
    await tab.text('#server-parts').not.toContain('owl')
    await tab.page.focus('[aria-label="Value 2"]')
    await user.keys('End')
    await tab.page.keyboard.type('s & co')
    await user.reload()
    await user.field('#link').toBe('https://a.example/m.mp4?s=1#t=10,20?keep=%7e&q=owls+%26+co')
  })

  test('an edit keeps the rest of its row as it was spelled, and Back undoes each step', async () => {
    const link = '#?k%2dx=a%0Ab%0D%0Ac%FF%20d&flag'
    await user.open()
    await user.paste('#link', link)
    await tab.page.focus('[aria-label="Value 1"]')
    await tab.run(() => document.activeElement.setSelectionRange(1, 1))
    await tab.page.keyboard.type('xy')
    await user.field('#link').toBe('#?k%2dx=axy%0Ab%0D%0Ac%FF%20d&flag')
    await user.untilWritten()
    await tab.page.click('[aria-label="Remove parameter 1"]')
    await user.field('#link').toBe('#?flag')
    await user.back()
    await user.field('#link').toContain('=axy')
    await user.back()
    await user.field('#link').toBe(link)
  })

  test('a token stays out of the address, comes back with Back, and is missed aloud after a reload', async () => {
    await user.open()
    await user.paste('#link', '#?page_token=CAES')
    await tab.text('#link-kept').toContain('a reload will not bring it back')
    await user.press('Map')
    await user.back()
    await user.field('#link').toBe('#?page_token=CAES')
    expect(await user.everythingStored()).not.toContain('CAES')
    await user.reload()
    await tab.text('#link-kept').toContain('was not kept')
    await user.press('Copy')
    await tab.text('#link-note').toContain('Not copied')
  })

  test('a link that only speaks of private keys is kept', async () => {
    await user.open()
    await user.paste('#link', 'https://a.example/?q=private+key#private-key?os=mac')
    await user.reload()
    await user.field('#link').toBe('https://a.example/?q=private+key#private-key?os=mac')
    await tab.text('#link-kept').toBe('')
  })

  test('a QR code, or a plain message', async () => {
    await user.open()
    await user.press('QR code')
    await user.paste('#link', 'x'.repeat(2953))
    await tab.until(() => document.querySelector('#qr svg')?.viewBox.baseVal.width).toBe(185)
    await tab.until(() => document.querySelector('#qr svg').getBoundingClientRect().width).toBe(4 * 185)
    await user.paste('#link', 'x'.repeat(2954))
    await tab.text('#qr').toContain('Too long for a QR code')
  })

  test('bad input gives a message in place, and markup stays text', async () => {
    await user.open('tab=nope&scope=999&sample=__proto__&fileType=constructor')
    for (const link of [
      'javascript:alert(1)#<img src=x>?<b>=<i>&$=<i>',
      '%',
      '#?',
      '#:~:',
      '//[#epubcfi(',
      '',
    ]) {
      await user.paste('#link', link)
      const counts = () =>
        ['a, img, b, i', '#readings li:first-child'].map((query) => document.querySelectorAll(query).length)
      expect(await tab.run(counts)).toEqual([0, 1])
    }
    await user.choose('a.bin', 'ab\0\0\0')
    await tab.text('#file-note').toContain('binary')
    await user.paste('#link', '#/a')
    await user.choose('a.json', '{"a":')
    await tab.text('#file-note').toContain('The JSON is broken')
  })

  test('a paste, Copy and leaving a field each end a step', async () => {
    const typeAtEnd = async (text) => {
      await tab.run(() => {
        const box = document.getElementById('link')
        box.focus()
        box.setSelectionRange(box.value.length, box.value.length)
      })
      await tab.page.keyboard.type(text)
      await user.untilWritten()
    }
    await user.open()
    await user.paste('#link', '#?a=1')
    await typeAtEnd('23')
    await user.press('Copy')
    await typeAtEnd('45')
    await user.keys('Tab')
    await typeAtEnd('67')
    for (const link of ['#?a=12345', '#?a=123', '#?a=1']) {
      await user.back()
      await user.field('#link').toBe(link)
    }
  })

  test('the host is the one that a browser goes to', async () => {
    await user.open()
    for (const [link, host] of [
      ['https://evil.example\\@good.example/', 'evil.example'],
      ['https://good.example@evil.example/', 'evil.example'],
      ['\\\\evil.example/a', 'evil.example'],
      ['https://g\u043eod.example/', 'xn--god-sed.example'],
    ]) {
      await user.paste('#link', link)
      await tab.text('.hostname code').toBe(host)
    }
  })

  test('a link that was not kept is neither packed into nor shown as a QR code', async () => {
    await user.open('link=(hidden)&tab=values')
    await user.press('Pack into')
    await tab.text('#pack-note').toContain('Paste it again')
    await user.press('QR code')
    await tab.text('#qr').toContain('Paste it again')
    await user.field('#link').toBe('(hidden)')
  })

  test('a wrapped link is copied whole', async () => {
    await user.open()
    await tab.run(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text })
    })
    await user.paste('#link', 'https://a.example/#?a=1\n  23&b=\n4')
    await user.press('Copy')
    await tab.until(() => window.copied).toBe('https://a.example/#?a=123&b=4')
  })

  test('what is typed in the table is spelled as `update` spells it', async () => {
    await user.open()
    await user.paste('#link', '#?a=&b=')
    for (const name of ['Value 1', 'Value 2']) await tab.page.type(`[aria-label="${name}"]`, 'a-b.c.')
    await user.field('#link').toBe(update('', { a: 'a-b.c.', b: 'a-b.c.' }))
  })

  test('Add gives a new row after a hundred too', async () => {
    const link = `#?${Array.from({ length: 120 }, (_, n) => `k${n}=1`).join('&')}`
    await user.open()
    await user.paste('#link', link)
    await user.press('Add')
    await tab.page.keyboard.type('new')
    await user.field('#link').toBe(`${link}&new=value`)
  })
}
