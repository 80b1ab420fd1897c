// The part of Puppeteer's Page that the tests use, over plain WebDriver.
import { EventEmitter } from 'node:events'

const ELEMENT_ID = 'element-6066-11e4-a52e-4f735466cecf'
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
}

const WATCH_INTERVAL_MS = 1500

let scriptsSent = 0

/** Runs in the page. It gives the uncaught errors since its last call, and listens from its first. */
function takeErrors() {
  if (!window.uncaughtErrors) {
    window.uncaughtErrors = []
    addEventListener('error', (event) => window.uncaughtErrors.push(event.message))
    addEventListener('unhandledrejection', (event) => window.uncaughtErrors.push(`${event.reason}`))
  }
  return window.uncaughtErrors.splice(0)
}

/** Runs in the page. It scrolls only if the element is out of sight or covered. */
function middleOf(selector) {
  const element = document.querySelector(selector)
  if (!element) throw new Error(`No element matches ${selector}`)
  const middle = () => {
    const [{ x, y, width, height }] = element.getClientRects()
    return [x + width / 2, y + height / 2]
  }
  if (!element.contains(document.elementFromPoint(...middle())))
    element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })
  return middle()
}

/** Runs in the page. Like Puppeteer, it sets the options and sends the events that a choice would. */
function choose(selector, values) {
  const select = document.querySelector(selector)
  for (const option of select.options) option.selected = values.includes(option.value)
  for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }))
}

// Values cross as JSON text, since WebDriver itself turns undefined into null and refuses lone surrogates.
const scriptFor = (
  call,
  id,
) => `const done = arguments[1], args = JSON.parse(arguments[0]), errors = (${takeErrors})();
  (window.scriptsRun ??= new Set()).add(${id});
  (async () => JSON.stringify({ errors, value: await ${call} }))()
    .then(done, (error) => done(JSON.stringify({ errors, thrown: String(error) })))`

/**
 * The driver never answers a script whose page goes into the back/forward cache, not even with a timeout. It does
 * answer the next one, so the page is asked now and then whether it is still the one that has the script.
 */
function answerOrNone(send, call, args) {
  const id = ++scriptsSent
  return new Promise((resolve, reject) => {
    const question = { script: `return window.scriptsRun?.has(${id}) ?? false`, args: [] }
    const watch = setInterval(async () => {
      if (await send('POST', '/execute/sync', question).catch(() => true)) return
      clearInterval(watch)
      resolve(null)
    }, WATCH_INTERVAL_MS).unref()
    send('POST', '/execute/async', { script: scriptFor(call, id), args: [JSON.stringify(args)] })
      .then(resolve, reject)
      .finally(() => clearInterval(watch))
  })
}

function inputDevices(send) {
  const perform = (type, actions) => send('POST', '/actions', { actions: [{ type, id: type, actions }] })
  const key = (type, name) => ({ type, value: KEYS[name] ?? name })
  const stroke = (name) => [key('keyDown', name), key('keyUp', name)]
  const moveTo = (x, y) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 })
  const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }))
  return {
    keyboard: {
      down: (name) => perform('key', [key('keyDown', name)]),
      up: (name) => perform('key', [key('keyUp', name)]),
      press: (name) => perform('key', stroke(name)),
      type: (text) => perform('key', [...text].flatMap(stroke)),
    },
    mouse: {
      move: (x, y) => perform('pointer', [moveTo(x, y)]),
      down: () => perform('pointer', [down]),
      up: () => perform('pointer', [up]),
      click: (x, y, { count = 1 } = {}) =>
        perform('pointer', [moveTo(x, y), ...Array(count).fill([down, up]).flat()]),
    },
  }
}

/** WebDriver cannot run a script before the page's own, so `pageerror` misses an error during a load. */
export function webDriverPage(send) {
  const events = new EventEmitter()
  const { keyboard, mouse } = inputDevices(send)

  async function evaluate(work, ...args) {
    // Text is pasted in, since a page's policy may forbid `eval`. It has to be an expression.
    const call = typeof work === 'string' ? `(${work.replace(/;\s*$/, '')}\n)` : `(${work})(...args)`
    const answer = await answerOrNone(send, call, args)
    // A script that leaves the page may get no answer.
    const { errors = [], value, thrown } = JSON.parse(answer) ?? {}
    for (const message of errors) events.emit('pageerror', new Error(message))
    if (thrown) throw new Error(thrown)
    return value
  }

  const collectErrors = () => evaluate(() => {})
  async function navigate(path, body = {}) {
    await collectErrors()
    await send('POST', path, body)
    // The driver may answer before the page's modules have run.
    await evaluate(async () => {
      if (document.readyState !== 'complete')
        await new Promise((resolve) => addEventListener('load', resolve))
    })
  }

  async function toElement(selector, command, body = {}) {
    const found = await send('POST', '/element', { using: 'css selector', value: selector })
    await send('POST', `/element/${found[ELEMENT_ID]}/${command}`, body)
  }
  const focus = (selector) => evaluate((query) => document.querySelector(query).focus(), selector)

  async function setViewport({ width, height }) {
    const toolbar = 38
    await send('POST', '/window/rect', { width, height: height + toolbar })
    await evaluate(async (wanted) => {
      while (innerWidth !== wanted) await new Promise((resolve) => setTimeout(resolve, 20))
    }, width)
  }

  return {
    evaluate,
    keyboard,
    mouse,
    focus,
    setViewport,
    on: (name, listener) => events.on(name, listener),
    goto: (url) => navigate('/url', { url }),
    reload: () => navigate('/refresh'),
    // WebDriver's own click refuses some elements of a scrolled page.
    click: async (selector) => mouse.click(...(await evaluate(middleOf, selector))),
    type: (selector, text) => focus(selector).then(() => keyboard.type(text)),
    select: (selector, ...values) => evaluate(choose, selector, values),
    $: async (selector) => ({ uploadFile: (path) => toElement(selector, 'value', { text: path }) }),
    screenshot: async () => Buffer.from(await send('GET', '/screenshot'), 'base64'),
    close: () => collectErrors().finally(() => send('DELETE', '')),
  }
}
