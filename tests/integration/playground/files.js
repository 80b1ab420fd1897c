import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../../../scripts/site.js'

export function fileTests(tab, user) {
  const framed = (selector) =>
    tab.until(
      (query) => document.querySelector('iframe')?.contentDocument.querySelector(query)?.textContent,
      selector,
    )
  const quote = async (text) => {
    await user.paste('#quote', text)
    await user.press('Link')
  }

  test('a selection gives its link, and the link marks it', async () => {
    await user.open()
    for (const [name, content, link, mark] of [
      ['a.txt', 'a cat\r\nand a cat', 'a.txt#:~:text=and%20a-,cat', 'mark'],
      ['a b.json', '{"x": "cat", "y": "cat"}', 'a%20b.json#/y', 'mark'],
      ['a.md', 'one cat\n\ntwo cat\n', 'a.md#:~:text=two-,cat', 'mark'],
      ['a.CSV', 'a;cat\n1;cat', 'a.CSV#cell=2,2', '.marked'],
    ]) {
      await user.choose(name, content)
      await tab.text('#file-note:not(.bad)').toContain('is open')
      await user.select('cat', { occurrence: 2 })
      await user.field('#link').toBe(link)
      await tab.text(mark).toContain('cat')
    }
  })

  test('a selection counts when it is let go outside, and a triple click while the link grows', async () => {
    const name = `${'long '.repeat(40)}.csv`
    await user.open()
    await user.choose('a.txt', 'one two three')
    const { right } = await user.boxOf('two three')
    await user.select('two three', { beyond: 975 - right })
    await user.field('#link').toBe('a.txt#:~:text=one-,two%20three')

    await user.choose(name, 'a,b\nbarn owl,c\nd,e\nf,g\n')
    const { left, y } = await user.boxOf('barn owl')
    await tab.page.mouse.click(left + 5, y, { count: 3 })
    await user.field('#link').toBe(`${encodeURIComponent(name)}#cell=2,1`)
    await tab.text('.marked').toBe('barn owl')
  })

  test('a selection made with keys stays until the reader asks for its link', async () => {
    await user.open()
    await user.choose('a.txt', 'one two three')
    await tab.page.focus('.pane')
    await user.keys('Shift')
    await tab.run(() => getSelection().selectAllChildren(document.querySelector('.pane')))
    await tab.until(() => document.getElementById('link-selection').hidden).toBe(false)
    await user.field('#link').toContain('shop.example')
    await user.keys('Tab', 'Enter')
    await tab.text('mark').toBe('one two three')
  })

  test('Back returns to the chosen file, and after a reload the page asks for it', async () => {
    await user.open()
    await user.paste('#link', 'https://a.example/notes.txt#L2')
    await user.choose('notes.txt', 'mine\nall mine\n')
    await tab.text('mark').toContain('all mine')
    await user.press('Lines')
    await tab.text('mark').toContain('06:40')
    await user.back()
    await tab.text('mark').toContain('all mine')
    await user.reload()
    await tab.text('#file-note').toContain('Choose notes.txt again')
    await tab.text('#viewer').toBe('')
  })

  test('a repeated quote is chosen from a list, and a JSON quote may have its key', async () => {
    await user.open()
    await user.press('JSON value')
    await quote('"bird":"Heron",')
    await user.field('#link').toBe('survey.json#/counts/0/bird')
    await user.press('Lines')
    await quote('osprey')
    await tab.text('#quote-note').toContain('2 times')
    await user.keys('Tab', 'Tab', 'Enter')
    await tab.text('#file-note').toContain('1 place marked, from line 5')
    await quote('kestrel')
    await tab.text('#quote-note').toContain('not in the file')
  })

  test('a long table says which rows it shows, and its delimiter can be set', async () => {
    await user.open()
    await user.paste('#link', 'other.csv#cell=1000,2')
    await user.choose('big.csv', Array.from({ length: 1000 }, (_, row) => `a,b:bird ${row + 1}`).join('\n'))
    await tab.text('#viewer').toContain('1 to 250 of 1,000 rows')
    await tab.page.select('#delimiter', ':')
    await user.press('Follow its fragment')
    await tab.text('.marked').toBe('bird 1000')
    await user.press('Earlier rows')
    await tab.text('#viewer').toContain('501 to 750 of 1,000 rows')
  })

  test("a document's anchors are listed and lead to their places", async () => {
    await user.open()
    await user.choose('guide.md', '# Größe\n\ntext\n\n## Set *up*\n\nmore\n')
    await tab.text('#anchors').toMatch(/^2 anchors#größe line 1#set-up line 5$/)
    await user.press('#set-up')
    await user.field('#link').toBe('guide.md#set-up')
    await tab.text('mark').toContain('Set *up*')
    await user.paste('#link', 'guide.md#gone')
    await tab.text('#file-note.bad').toContain('gone')
    await tab.text('mark').toBeFalsy()
  })

  test('an HTML file runs and loads nothing, shows its source for a line, and takes a drop', async () => {
    const requests = []
    const outside = await listen((request, response) => response.end(`${requests.push(request.url)}`))
    onTestFinished(outside.close)
    await user.open()
    await user.choose(
      'a.html',
      `<script>top.ran = true</script><img src="${outside.url}" onerror="top.ran = true"><style>@import "${outside.url}"</style>
      <meta http-equiv="refresh" content="0;url=${outside.url}"><a href="javascript:top.ran = true">x</a>
      <p onmousedown="top.ran = true">one two three four five</p>`,
    )
    await framed('p').toContain('one')
    await user.select('two three four five')
    await user.field('#link').toBe('a.html#:~:text=two%20three%20four%20five')
    await tab
      .until(() => [...(frames[0].CSS.highlights.get('hpurl') ?? [])].join())
      .toBe('two three four five')
    expect([await tab.run(() => [window.ran ?? false, frames[0].document.links.length]), requests]).toEqual([
      [false, 0],
      [],
    ])

    await user.paste('#link', 'a.html#L3')
    await tab.text('pre:not([hidden]) mark').toContain('one two three')
    await user.paste('#link', 'a.html')
    const dropOnFrame = () => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File(['second'], 'b.txt'))
      const event = Object.assign(new Event('drop', { bubbles: true, cancelable: true }), { dataTransfer })
      return frames[0].document.body.dispatchEvent(event)
    }
    expect(await tab.run(dropOnFrame)).toBe(false)
    await tab.text('#viewer').toBe('second')
    // The browsers report what they blocked.
    tab.errors.splice(0)
  })

  test('a quote is graded, and the words that differ are marked', async () => {
    const check = async (text) => {
      await user.paste('#quote', text)
      await user.press('Check')
    }
    await user.open()
    await user.press('Quote')
    await check('The snowy owl hunts by night, because the Arctic summer')
    await tab.text('.grade').toMatch(/^Near/)
    await tab.text('blockquote del').toContain('night')
    await tab.text('blockquote ins').toContain('day')
    for (const [text, grade] of [
      ['Most owls hunt at night', /^Exact/],
      ['“Most owls **hunt** at night”', /^Loose/],
      ['Soft fringes … almost without a sound', /^Elided/],
      ['Penguins are kept in the cellar', /^None/],
    ]) {
      await check(text)
      await tab.text('.grade').toMatch(grade)
    }
    await user.press('CSV cells')
    await check('Barn owl')
    await tab.text('#quote-note').toContain('Read the file as Text')
  })

  test('a line past the end gets one message', async () => {
    await user.open()
    await user.paste('#link', 'a.txt#line=99')
    await user.choose('a.txt', 'one\n')
    await tab.text('#file-note').toMatch(/^a\.txt: [^.]*ends before[^.]*\.$/)
  })

  // Only Chromium's protocol can drag a file in from outside the browser.
  if (tab.name === 'chromium')
    test('a file that is dragged from the desktop onto an open page takes its place', async () => {
      await user.open()
      await user.choose('a.html', '<p>one two three</p>')
      await framed('p').toContain('one')
      const { left: x, y } = await user.boxOf('two')
      const data = { items: [], files: [user.save('dragged.txt', 'dragged in')], dragOperationsMask: 1 }
      const session = await tab.page.createCDPSession()
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x, y, data })
      await tab.text('#viewer').toBe('dragged in')
    })
}
