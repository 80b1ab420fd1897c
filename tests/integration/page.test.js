import { cite, findQuote, follow } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { htmlPage, inBrowsers, serveWithLibrary } from '../support/browser.js'

function silentWave(seconds) {
  const header = Buffer.from(
    'RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\0\0\0\0',
    'latin1',
  )
  header.writeUInt32LE(36 + seconds * 8000, 4)
  header.writeUInt32LE(seconds * 8000, 40)
  return Buffer.concat([header, Buffer.alloc(seconds * 8000, 128)])
}

const ARTICLE =
  htmlPage(`<style>body > * { display: block; margin-top: 2000px } body { padding-bottom: 2000px } .gone { display: none }</style>
<p id="a">The well-kept garden, with 50% of its <b>ro</b>ses &amp; café tables.</p>
<p id="b">An owl sat in the elm.</p>
<p id="c">An owl sat in the <span class="gone" hidden>old </span>oak.<br>Then it flew.</p>
<pre id="d">if (x) {
    run(  1, 2)
}</pre>
<div id="e"><p>東京都に行きました。</p><p>${'Long passages take a start and an end. '.repeat(12)}Done.</p></div>
<div id="f"><template shadowrootmode="open">inside a shadow <slot></slot></template>tree</div>
<p id="h">The nest is high – very high, in mi&shy;gra&shy;tion, by a well-
known “owl”.</p>
<p id="i">朝に<ruby>野鳥<rt>やちょう</rt></ruby>を見た。</p>
<div class="slide" id="g">Slide</div>
<audio src="data:audio/wav;base64,${silentWave(8).toString('base64')}"></audio>
<img alt="" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'/>">`)
const COVERED =
  htmlPage(`<style>body > * { display: block; margin-top: 2000px } body { padding-bottom: 2000px }</style>
<details><summary>One</summary><p id="closed">A closed owl</p></details>
<details><summary>Two</summary><details><summary>Three</summary><p id="nested">A nested owl</p></details></details>
<div hidden="until-found"><p id="sought">A sought owl</p></div>
<div style="overflow: auto; width: 300px"><p style="margin-left: 3000px; width: 200px" id="boxed">A boxed owl</p></div>
<p style="margin-left: 5000px; width: 200px" id="aside">A sideways owl</p>
<details id="shut"><summary id="summary">Four</summary>Unseen</details>`)
const STYLED =
  htmlPage(`<style>.headerlink, .wide { display: none } .line, .tag { display: block } li { display: inline }</style>
<h2>Owls<a class="headerlink" href="#owls">¶</a></h2><p>They hunt mice.</p>
<p><span class="tag">Note</span>Wrens sing <span class="wide">very </span>loudly at dawn.</p>
<ul><li>Barn </li><li>Tawny </li><li>Snowy</li></ul>
<p><span class="line">Herons wade</span><span class="line">and wait</span></p>`)
const RESTYLED = htmlPage(`<style>.hlist li { display: inline } .hlist li::after { content: ' · ' }</style>
<p>Styles go into css/extra.css as a rule.</p>
<section id="extra"><h2>extra</h2><p>A set of pairs, where the values can be any.</p></section>
<div class="hlist"><ul>
<li> <i>Live in Japan</i></li>
<li id="live"> <i>Owls Live</i></li>
<li> <i>Berlin at Night</i></li>
</ul></div>`)
const { url } = await serveWithLibrary({
  'index.html': ARTICLE,
  'covered.html': COVERED,
  'styled.html': STYLED,
  'restyled.html': RESTYLED,
})

const inView = () =>
  [...document.querySelectorAll('[id]')].find(
    (element) => Math.abs(element.getBoundingClientRect().top - 300) < 500,
  )?.id

inBrowsers((tab) => {
  test.each([
    ['#:~:text=roses%20%26%20CAFE', 'a', 'roses & café'],
    ['#:~:text=owl,-sat%20in%20the%20oak', 'c', 'owl'],
    ['#:~:text=shadow%20tree', 'f', 'shadow tree'],
    ['#b:~:text=old', 'b', ''],
    ['#!s2!owl', 'c', 'owl'],
    ['#:words:the-(elm)', 'b', 'elm'],
    ['#4Then7+0', 'c', 'Then it'],
    ['#xpath://p[@id="b"]', 'b', 'An owl sat in the elm.'],
    ['#(1)', 'g', ''],
    ['#d?x=1', 'd', ''],
  ])('reveal(%s) scrolls and highlights, and leaves the DOM alone', async (link, id, text) => {
    await tab.page.goto(url)
    const seen = await tab.run((fragment) => {
      const observer = new MutationObserver(() => {})
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true })
      const found = hpurl.reveal(fragment)
      const painted = [...CSS.highlights.get('hpurl')].join('')
      found.clear()
      return [painted, observer.takeRecords().length, CSS.highlights.size]
    }, link)
    expect([await tab.run(inView), ...seen]).toEqual([id, text, 0, 0])
  })

  test('reveal opens what covers a target, and scrolls to it sideways too', async () => {
    const ids = { closed: 'closed', nested: 'nested', sought: 'sought', boxed: 'boxed', aside: 'sideways' }
    for (const [id, word] of Object.entries(ids))
      for (const link of [`#${id}`, `#:~:text=${word}%20owl`]) {
        await tab.page.goto(`${url}covered.html?${encodeURIComponent(link)}`)
        const seen = await tab.run(
          (fragment, target) => {
            let told = false
            addEventListener('beforematch', () => {
              told = true
            })
            hpurl.reveal(fragment)
            const range = new Range()
            range.selectNodeContents(document.getElementById(target))
            const { left, right, top, bottom } = range.getBoundingClientRect()
            return [document.elementFromPoint((left + right) / 2, (top + bottom) / 2)?.id, told]
          },
          link,
          id,
        )
        expect([link, ...seen]).toEqual([link, id, id === 'sought'])
      }
    expect(await tab.run(() => [hpurl.reveal('#summary').kind, shut.open])).toEqual(['id', false])
  })

  test("a selection's link leads to it with the page's styles and without them", async () => {
    await tab.page.goto(`${url}styled.html`)
    const links = await tab.run(() => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
      const made = []
      while (walker.nextNode()) {
        const node = walker.currentNode
        if (!node.data.trim() || !node.parentElement.checkVisibility()) continue
        getSelection().setBaseAndExtent(node, 0, node, node.length)
        const link = hpurl.linkToSelection()
        made.push([node.data.trim(), link, hpurl.reveal(link).ranges.join('')])
      }
      return made
    })
    expect(links).toHaveLength(10)
    for (const [text, link, revealed] of links) {
      const { targets } = await follow(link, STYLED, { type: 'html' })
      expect([revealed, targets[0]?.text], link).toEqual([text, text])
    }
  })

  test.each([
    ['extra A set of pairs, where the values', 'extra'],
    ['Owls Live', 'live'],
  ])('the link to %j lands where the browser parts words otherwise', async (quote, id) => {
    const { fragment, text } = await findQuote(RESTYLED, quote)
    const { status, targets } = await follow(`#${fragment}`, RESTYLED)
    expect([status, targets.map((target) => target.text)]).toEqual(['found', [text]])
    await tab.page.goto('about:blank')
    await tab.page.goto(`${url}restyled.html#${fragment}`)
    await tab.until(() => document.querySelector(':target')?.closest('[id]')?.id).toBe(id)
  })

  test('no target is null, and a costly XPath is refused', async () => {
    await tab.page.goto(url)
    const outcomes = await tab.run(() =>
      [
        '#nope',
        '#xpath:count(//p)',
        `#xpath:${'//*['.repeat(8)}1${']'.repeat(8)}`,
        `#xpath://*${'[../*'.repeat(8)}${']'.repeat(8)}`,
      ].map((link) => {
        try {
          return hpurl.reveal(link)
        } catch (error) {
          return error.code
        }
      }),
    )
    expect(outcomes).toEqual([null, null, 'TOO_LARGE', 'TOO_LARGE'])
  })

  test('media seeks and stops, and a picture gives its box', async () => {
    await tab.page.goto(url)
    expect(await tab.run(() => hpurl.reveal('#xywh=percent:25,25,50,100').box)).toEqual({
      unit: 'pixel',
      x: 50,
      y: 25,
      width: 100,
      height: 75,
    })
    await tab.run(() => {
      window.audio = hpurl.reveal('#t=3,3.5').node
      audio.muted = true
    })
    await tab.until(() => audio.currentTime).toBe(3)
    await tab.run(() => audio.play())
    await tab.until(() => audio.paused).toBe(true)
    expect(await tab.run(() => [audio.currentTime >= 3.5, audio.ended])).toEqual([true, false])
  })

  test('linkToSelection widens to words, adds context, and keeps the parameters', async () => {
    await tab.page.goto(`${url}#s?n=1`)
    const [none, link, found] = await tab.run(() => {
      const before = hpurl.linkToSelection()
      const text = document.getElementById('c').firstChild
      getSelection().setBaseAndExtent(text, 4, text, 8)
      const made = hpurl.linkToSelection()
      const [range] = hpurl.reveal(made).ranges
      return [before, made, [`${range}`, range.startContainer === text]]
    })
    expect([none, link, found]).toEqual([
      null,
      `${url}#s?n=1&:~:text=An-,owl%20sat,-in%20the%20oak%2E`,
      ['owl sat', true],
    ])
  })
})

inBrowsers(
  (tab) => {
    test.each([
      ['a', 'well-kept garden, with 50%'],
      ['a', 'oses & caf'],
      ['c', 'owl sat', 2],
      ['c', 'oak. Then it'],
      ['d', '{ run( 1, 2) }'],
      ['e', '京都に行'],
      ['h', 'is high - very high'],
      ['h', 'migration, by a well-known "owl"'],
      ['i', '朝に野鳥を見た'],
      ['e', `ました。 ${'Long passages take a start and an end. '.repeat(12)}Done`],
    ])('the browser itself scrolls to a cited quote (%#)', async (id, quote, occurrence) => {
      await tab.page.goto(`${url}#${await cite(ARTICLE, quote, { type: 'text/html', occurrence })}`)
      await tab.until(inView).toBe(id)
    })
  },
  ['chromium'],
)
