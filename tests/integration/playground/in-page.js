// These run in the page.

/** Notes every address that is written. */
export function watchAddress() {
  window.written = []
  for (const name of ['pushState', 'replaceState']) {
    const write = history[name]
    history[name] = (...args) => {
      window.written.push(JSON.stringify(args))
      window.lastWrite = performance.now()
      write.apply(history, args)
    }
  }
}

/** The store holds a change back only within 120 ms of its last write, or 350 ms in a browser without `navigation`. */
export async function untilWritten() {
  const longestHold = window.navigation ? 160 : 390
  do await new Promise((resolve) => setTimeout(resolve, 15))
  while (performance.now() - window.lastWrite < longestHold)
}

export function paste(selector, value) {
  const event = new InputEvent('input', { inputType: 'insertFromPaste', bubbles: true })
  Object.assign(document.querySelector(selector), { value }).dispatchEvent(event)
}

export function tagButton(label) {
  // The verdict is above the buttons, which move when it comes.
  if (document.getElementById('verdict').ariaBusy !== 'false') return false
  document.querySelector('[data-next]')?.removeAttribute('data-next')
  const fitting = [...document.querySelectorAll('button')].filter(
    (button) => button.offsetParent && button.textContent.startsWith(label),
  )
  const found = fitting.find((button) => button.textContent === label) ?? fitting[0]
  found?.setAttribute('data-next', '')
  found?.scrollIntoView({ block: 'center', inline: 'center' })
  return Boolean(found)
}

/** The page can move between aiming and clicking. A click that misses the tagged button does nothing. */
export function watchClick() {
  window.aim = new AbortController()
  window.clicked = new Promise((resolve) => {
    const onClick = (event) => {
      const isHit = Boolean(event.target.closest('[data-next]'))
      resolve(isHit)
      if (isHit) return
      event.preventDefault()
      event.stopPropagation()
    }
    addEventListener('click', onClick, { capture: true, once: true, signal: window.aim.signal })
  })
}

export async function clickHasHit() {
  const isHit = await Promise.race([
    window.clicked,
    new Promise((resolve) => setTimeout(resolve, 3000, false)),
  ])
  window.aim.abort()
  return isHit
}

/** Where some text of the shown file is in the window. */
export function boxOf(text, occurrence) {
  const pane = [...document.querySelectorAll('.pane')].find((candidate) => candidate.offsetParent)
  pane.scrollIntoView({ block: 'center' })
  const root = pane.contentDocument?.body ?? pane
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const ranges = []
  while (walker.nextNode()) {
    for (const { index } of walker.currentNode.data.matchAll(text)) {
      const range = root.ownerDocument.createRange()
      range.setStart(walker.currentNode, index)
      range.setEnd(walker.currentNode, index + text.length)
      ranges.push(range)
    }
  }
  const { left, right, top, height } = ranges[occurrence - 1].getBoundingClientRect()
  const { x, y } = pane.contentDocument ? pane.getBoundingClientRect() : { x: 0, y: 0 }
  return { left: x + left + 1, right: x + right - 1, y: y + top + height / 2 }
}

export function goBack() {
  const arrived = new Promise((resolve) => addEventListener('popstate', () => resolve(), { once: true }))
  history.back()
  return arrived
}
