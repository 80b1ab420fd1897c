// A browser picks words that it shows, hpurl links to them from the file alone, and the browser follows the link.
// biome-ignore-all lint/performance/useDomNodeTextContent: the text must be what the page shows.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { extname, join } from 'node:path'
import { openDocument } from 'hpurl/documents'
import { launch } from '../../scripts/browsers.js'
import { listen } from '../../scripts/site.js'
import { folderOf } from './corpus.js'
import { pick, randomFrom, runOf, sample } from './seeded.js'

const PAGES = 3
const QUOTES_PER_PAGE = 12
const MIN_PAGE_BYTES = 20_000
/** A miss is a page that has drawn this many frames in a row without moving. A busy machine only draws them later. */
const STILL_FRAMES = 120
/** Each link is followed from here. A page of the same site spares the browser a new process. */
const BLANK = '/blank'
const TYPES = { '.html': 'text/html; charset=utf-8', '.css': 'text/css', '.js': 'text/javascript' }
/** A page keeps its own styles and scripts, and reaches no other host. */
const OWN_FILES_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
const CONNECTION_HINT = /<link[^>]*rel=["']?(?:preconnect|dns-prefetch)[^>]*>/gi

const DEBIAN_SITES = {
  Sphinx: () =>
    join(folderOf('python3.11-doc', 'libjs-jquery', 'libjs-underscore'), 'usr/share/doc/python3.11/html'),
  MkDocs: () => join(folderOf('mkdocs-doc', 'libjs-bootstrap4', 'libjs-jquery'), 'usr/share/doc/mkdocs/html'),
}

function serveFolder(folder) {
  return listen((request, response) => {
    if (request.url === BLANK) return response.writeHead(200, { 'content-type': 'text/html' }).end()
    const named = join(folder, new URL(request.url, 'http://site').pathname)
    const path = named.endsWith('/') ? `${named}index.html` : named
    if (!existsSync(path) || !statSync(path).isFile()) return response.writeHead(404).end()
    const body = readFileSync(path)
    const type = TYPES[extname(path)]
    response.writeHead(200, {
      'content-security-policy': OWN_FILES_ONLY,
      'x-dns-prefetch-control': 'off',
      'cache-control': 'max-age=600',
      ...(type && { 'content-type': type }),
    })
    response.end(path.endsWith('.html') ? `${body}`.replace(CONNECTION_HINT, '') : body)
  })
}

const BLOCKS = 'p, li, dd, dt, td, pre, h2, h3, h4, figcaption'

/** In the page: the innermost blocks below the first screen, each with the text that it and the next one show. */
function shownBlocks(selector) {
  const shown = [...document.querySelectorAll(selector)].flatMap((element, index) => {
    const { top, width, height } = element.getBoundingClientRect()
    const isShown = element.checkVisibility({ visibilityProperty: true }) && width > 1 && height > 1
    const isContent = top > innerHeight && !element.closest('nav, [role*=navigation], .sphinxsidebar')
    return isShown && isContent && !element.querySelector(selector) ? { element, index } : []
  })
  return shown.map(({ element, index }, at) => {
    const next = shown[at + 1]?.element
    const range = new Range()
    range.setStartAfter(element)
    if (next) range.setEndBefore(next)
    const isJoined = next && !`${range}`.trim()
    return {
      index,
      text: element.innerText,
      next: isJoined ? next.innerText : '',
      nextIndex: shown[at + 1]?.index,
    }
  })
}

/** In the page: whether a block of the quote comes on the screen, with the browser's target in it or around it. */
async function comesToLand(selector, indexes, stillFrames) {
  const hasLanded = (index) => {
    const target = document.querySelector(':target')
    const block = document.querySelectorAll(selector)[index]
    // A script may be drawing the page anew.
    if (!target || !block) return false
    const { top, bottom } = block.getBoundingClientRect()
    return (block.contains(target) || target.contains(block)) && bottom > 0 && top < innerHeight
  }
  for (let still = 0; still < stillFrames; ) {
    if (indexes.some(hasLanded)) return true
    const before = scrollY
    await new Promise(requestAnimationFrame)
    still = scrollY === before ? still + 1 : 0
  }
  return false
}

/** In the page: what the browser took for the target. */
function targetSeen() {
  const target = document.querySelector(':target')
  return target && { text: target.innerText.slice(0, 80), top: target.getBoundingClientRect().top }
}

const wordsOf = (text) => text.match(/\S+/g) ?? []
/** A part of a block, a whole one, and the end of one with the start of the next. */
const SHAPES = [
  (words, _, random) => words.slice(...runOf(words, 3, 15, random)),
  (words) => words.slice(0, 150),
  (words, next) => [...words.slice(-8), ...next.slice(0, 8)],
]

/** Only quotes that the page shows once, so that one block is the right one. */
function quotesFrom(blocks, shownText, random) {
  const whole = wordsOf(shownText).join(' ')
  const quotes = blocks.flatMap(({ index, text, next, nextIndex }) => {
    const shape = pick(SHAPES, random)
    const quote = shape(wordsOf(text), wordsOf(next), random).join(' ')
    const indexes = shape === SHAPES.at(-1) && next ? [index, nextIndex] : [index]
    const at = whole.indexOf(quote)
    return /\p{L}{3}/u.test(quote) && at >= 0 && !whole.includes(quote, at + 1) ? { indexes, quote } : []
  })
  return sample(quotes, QUOTES_PER_PAGE, random)
}

async function lands(tab, link, indexes) {
  await tab.goto(new URL(BLANK, link).href)
  await tab.goto(link)
  return tab.evaluate(comesToLand, BLOCKS, indexes, STILL_FRAMES)
}

async function measureSite(tab, folder, random, report) {
  const row = { quotes: 0, landed: 0, 'not in the file': 0 }
  const pages = readdirSync(folder, { recursive: true })
    .filter(
      (name) => /(?<!genindex.*)\.html$/.test(name) && statSync(join(folder, name)).size >= MIN_PAGE_BYTES,
    )
    .sort()
  const server = await serveFolder(folder)
  try {
    for (const page of sample(pages, PAGES, random)) {
      const url = server.url + page.replace(/index\.html$/, '')
      await tab.goto(url)
      const blocks = await tab.evaluate(shownBlocks, BLOCKS)
      const shownText = await tab.evaluate(() => document.body.innerText)
      const file = await openDocument(readFileSync(join(folder, page)), { type: 'html' })
      for (const { indexes, quote } of quotesFrom(blocks, shownText, random)) {
        const { match, fragment, count } = await file.findQuote(quote)
        row.quotes++
        if (!fragment) row['not in the file']++
        if (fragment && (await lands(tab, `${url}#${fragment}`, indexes))) row.landed++
        else
          report(
            page,
            JSON.stringify({ quote, match, count, fragment, target: await tab.evaluate(targetSeen) }),
          )
      }
      await file.close()
    }
  } finally {
    server.close()
  }
  return row
}

export async function landing({ seed, site = [], report }) {
  const given = site.map((pair) => pair.split('='))
  const sites = given.length ? given : Object.entries(DEBIAN_SITES).map(([name, folder]) => [name, folder()])
  const rows = {}
  for (const name of process.env.HPURL_BROWSERS?.split(',') ?? ['chromium', 'firefox']) {
    const browser = await launch(name)
    try {
      const tab = await browser.newPage()
      tab.setDefaultNavigationTimeout(0)
      await tab.setViewport({ width: 1280, height: 720 })
      for (const [title, folder] of sites) {
        const reportMiss = (...words) => report(name, title, ...words)
        rows[`${title}, ${name}`] = await measureSite(tab, folder, randomFrom(seed), reportMiss)
      }
    } finally {
      await browser.close()
    }
  }
  return rows
}
