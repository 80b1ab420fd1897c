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
    await tab.settle()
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
}
